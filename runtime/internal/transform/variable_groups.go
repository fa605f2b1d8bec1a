package transform

import "slices"

// variableGroup is variables that must be evaluated together.
type variableGroup struct {
	variables []assignment
	// readEarly are the pins among them whose previous value is read.
	readEarly []int
	// cyclic is set when a row needs the group's own result for the row before.
	cyclic bool
}

// groupByDependency finds the cycles among variables, by Tarjan's algorithm,
// which also yields each group after all those that it reads.
func groupByDependency(variables []assignment, readEarly []int) []variableGroup {
	indexOfPin := map[int]int{}
	for i, variable := range variables {
		indexOfPin[variable.pin] = i
	}
	var groups []variableGroup
	var stack []int
	const done = 1 << 30
	// lowest is the least stack depth, from 1, that a variable reaches. It is 0 before the visit.
	lowest := make([]int, len(variables))
	var visit func(v int)
	visit = func(v int) {
		stack = append(stack, v)
		depth := len(stack)
		lowest[v] = depth
		for _, pin := range variables[v].program.Reads {
			if read, ok := indexOfPin[pin]; ok {
				if lowest[read] == 0 {
					visit(read)
				}
				lowest[v] = min(lowest[v], lowest[read])
			}
		}
		if lowest[v] < depth {
			return
		}
		members := slices.Sorted(slices.Values(stack[depth-1:]))
		stack = stack[:depth-1]
		g := variableGroup{cyclic: len(members) > 1 || slices.Contains(variables[v].program.Reads, variables[v].pin)}
		for _, member := range members {
			lowest[member] = done
			g.variables = append(g.variables, variables[member])
			if slices.Contains(readEarly, variables[member].pin) {
				g.readEarly = append(g.readEarly, variables[member].pin)
			}
		}
		groups = append(groups, g)
	}
	for v := range variables {
		if lowest[v] == 0 {
			visit(v)
		}
	}
	return groups
}
