package plan

import (
	"slices"

	"mapwright/model"
)

// SharedByNodes lists the nodes whose results depend on which of two nodes gets its rows first: a sequence that numbers
// several streams, a node that sets a variable which another sets too, and one that uses a database beside another.
func (p *Plan) SharedByNodes() (nodes []*model.Vertex) {
	streamOf := map[*model.Vertex]model.Outlet{}
	setterOf := map[int]*model.Vertex{}
	var databaseUsers []*model.Vertex
	for _, v := range p.Graph.Order {
		if !v.Runs {
			continue
		}
		for _, inlet := range v.Inlets {
			for _, from := range feeders(inlet) {
				if stream, ok := streamOf[from]; ok && stream != inlet.Stream && from.StreamRule() == model.Supplies {
					nodes = append(nodes, from)
				}
				streamOf[from] = inlet.Stream
			}
		}
		for _, parameter := range p.Steps[v].Sets() {
			if setter := setterOf[parameter]; setter != nil && setter != v {
				nodes = append(nodes, v)
			}
			setterOf[parameter] = v
		}
		if v.Database() != nil && v.Kind().Stream != model.Originates {
			databaseUsers = append(databaseUsers, v)
		}
	}
	if len(databaseUsers) > 1 {
		nodes = slices.Concat(nodes, databaseUsers)
	}
	return nodes
}
