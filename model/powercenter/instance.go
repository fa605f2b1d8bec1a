package powercenter

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"mapwright/model"
	"mapwright/model/syntax"
)

// instance is one box of the original, and what became of it.
type instance struct {
	*scope
	own  *element
	kind string
	// definition is nil if the exports lack it. A mapplet's is in definedIn.
	definition *element
	definedIn  *folder
	settings   *settings
	// name is its main node's.
	name string

	// feeds has the output linked into each port, and fed an input that each port is linked to. These maps,
	// and those below, are keyed by the folded name that a port had in the original.
	feeds, fed map[string]end
	// inputs and outputs are the pins that stand for the ports.
	inputs  map[string][]model.PinName
	outputs map[string]model.PinName
	// portNames has the legal name of each port.
	portNames map[string]string
	// merged is set on a qualifier and its sources, which share a node. named is set on a source whose name that has taken.
	merged, named bool
}

// sessionName is how a session refers to the instance.
func (i *instance) sessionName() string {
	if i.outer != nil {
		return i.outer.sessionName() + "." + i.own.name()
	}
	return i.own.name()
}

func (i *instance) convert() {
	switch i.kind {
	case targetType:
		i.target()
	case qualifierType:
		i.qualifier()
	case mappletType:
		i.mapplet()
	case "Input Transformation", "Output Transformation":
		i.mappletEdge()
	case "Expression":
		i.node(&model.Expression{}, i.plainPorts())
	case "Filter":
		ports := i.plainPorts()
		i.node(&model.Filter{Condition: i.expression(i.settings.text("Filter Condition"))}, ports)
	case "Transaction Control":
		ports := i.plainPorts()
		i.node(&model.TransactionControl{Condition: i.expression(i.settings.text("Transaction Control Condition"))}, ports)
	case "Update Strategy":
		i.updateStrategy()
	case "Router":
		i.router()
	case "Union Transformation", "Union":
		i.union()
	case "Sorter":
		i.sorter()
	case "Aggregator":
		i.aggregator()
	case "Rank":
		i.rank()
	case "Joiner":
		i.joiner()
	case "Lookup Procedure", "Lookup":
		i.lookup()
	case "Sequence", "Sequence Generator":
		i.sequence()
	case "Normalizer":
		i.normalizer()
	default:
		i.placeholder(cmp.Or(i.kind, "a transformation of no type"))
	}
}

// node adds the instance's main node.
func (i *instance) node(settings model.Settings, ports []model.Port) *model.Node {
	node := i.add(i.name, settings, ports)
	i.describeIn(node)
	return node
}

func (i *instance) describeIn(node *model.Node) {
	own, shared := i.own.get("DESCRIPTION"), i.definition.get("DESCRIPTION")
	describe(node, i.public(node.Name, own))
	if shared != own {
		describe(node, i.public(node.Name, shared))
	}
	if i.outer != nil {
		describe(node, "From the mapplet "+i.outer.sessionName()+".")
	}
}

func (i *instance) takes(port string, pin model.PinName) {
	i.inputs[syntax.Fold(port)] = append(i.inputs[syntax.Fold(port)], pin)
}

func (i *instance) gives(port string, pin model.PinName) { i.outputs[syntax.Fold(port)] = pin }

func (i *instance) isRead(port string) bool { return i.fed[syntax.Fold(port)].instance != nil }

func (i *instance) isFed(port string) bool { return i.feeds[syntax.Fold(port)].instance != nil }

// reportSettings tells of the settings that have no counterpart.
func (i *instance) reportSettings() {
	if names := i.settings.unasked(); names != nil {
		i.note(i.name, "these settings are not imported: %s", english.WordSeries(names, "and"))
	}
	for _, name := range i.settings.partitioned {
		i.needsWork(i.name, "%s differs between the session's partitions, and only the first is imported", name)
	}
}

// checkScope reports a node that starts again with each transaction, where there are any.
func (i *instance) checkScope() {
	if scope := i.settings.get("Transformation Scope"); scope != "" && !strings.EqualFold(scope, "All Input") &&
		slices.ContainsFunc(i.members, func(other *instance) bool { return other.kind == "Transaction Control" }) {
		i.needsWork(i.name, "its scope was %s, and here it works on all its input", scope)
	}
}

// integer returns a setting that is a whole number, or a parameter whose default is one.
func (i *instance) integer(setting string, otherwise int64) int64 {
	text := i.settings.get(setting)
	if p := i.variables[syntax.Fold(text)]; p != nil && p.Default != nil {
		i.note(i.name, "%s is fixed at the default of %s", setting, text)
		text, i.writtenOut[p] = *p.Default, true
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err == nil {
		return n
	}
	if text != "" {
		i.needsWork(i.name, "%s is %.40s, which is not a whole number, so %d stands in for it", setting, text, otherwise)
	}
	return otherwise
}
