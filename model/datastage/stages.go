package datastage

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/datastage/dsx"
	"mapwright/model/exchange"
	"mapwright/model/lazyregexp"
)

// stageType says how one type of stage is converted.
type stageType struct {
	// convert adds the stage's nodes, and gives its output links their columns. With an error it has added nothing,
	// and the stage becomes a placeholder.
	convert func(c *converter, s *stage) error
	// The stage has from fewest to most inputs.
	fewest, most int
	// needsOutput is set if the stage cannot end a stream.
	needsOutput bool
}

const many = maxStages

func stageTypeOf(kind string) (stageType, bool) {
	passes := func(convert func(*converter, *stage) error) stageType { return stageType{convert, 1, 1, true} }
	stores := func(convert func(*converter, *stage) error) stageType { return stageType{convert, 0, 1, false} }
	switch kind {
	case "PxSequentialFile":
		return stores((*converter).sequentialFile), true
	case "PxDataSet":
		return stores((*converter).dataSet), true
	case "OracleConnectorPX", "ODBCConnectorPX", "DB2ConnectorPX", "JDBCConnectorPX", "NetezzaConnectorPX":
		return stores((*converter).connector), true
	case "PxOracle", "PxDB2", "Pxsqlsvr", "PxOdbc":
		return stores((*converter).enterpriseDatabase), true
	case "CTransformerStage":
		return passes((*converter).transformer), true
	case "PxCopy":
		return stageType{(*converter).copy, 1, 1, false}, true
	case "PxPeek":
		return stageType{(*converter).peek, 1, 1, false}, true
	case "PxFilter":
		return passes((*converter).filter), true
	case "PxSwitch":
		return passes((*converter).switchStage), true
	case "PxSort":
		return passes((*converter).sort), true
	case "PxRemDup":
		return passes((*converter).removeDuplicates), true
	case "PxAggregator":
		return passes((*converter).aggregator), true
	case "PxModify":
		return passes((*converter).modify), true
	case "PivotPX":
		return passes((*converter).pivot), true
	case "PxHead":
		return passes((*converter).head), true
	case "PxTail":
		return passes((*converter).tail), true
	case "PxSurrogateKeyGenerator", "PxSurrogateKeyGeneratorN":
		return passes((*converter).surrogateKey), true
	case "PxColumnGenerator":
		return passes((*converter).columnGenerator), true
	case "PxRowGenerator":
		return stageType{(*converter).rowGenerator, 0, 0, true}, true
	case "PxJoin":
		return stageType{(*converter).join, 2, many, true}, true
	case "PxMerge":
		return stageType{(*converter).merge, 2, many, true}, true
	case "PxLookup":
		return stageType{(*converter).lookup, 2, many, true}, true
	case "PxFunnel":
		return stageType{(*converter).funnel, 1, many, true}, true
	case "PxChangeCapture":
		return stageType{(*converter).changeCapture, 2, 2, true}, true
	case "PxChangeApply":
		return stageType{(*converter).changeApply, 2, 2, true}, true
	case "CContainerStage":
		return stageType{(*converter).container, 0, many, false}, true
	case containerInput, containerOutput:
		return stores((*converter).containerEnd), true
	}
	return stageType{}, false
}

func (c *converter) convertStage(s *stage) {
	c.made = nil
	t, isKnown := stageTypeOf(s.kind)
	var err error
	switch {
	case !isKnown || !c.design.isParallel():
		c.placeholder(s)
	case len(s.inputs) < t.fewest || len(s.inputs) > t.most:
		err = fmt.Errorf("it has %d input links, which such a stage cannot be imported with", len(s.inputs))
	case s.outputs == nil && (t.needsOutput || s.inputs == nil):
		err = errors.New("it has no output link")
	default:
		c.sortInputs(s)
		err = t.convert(c, s)
	}
	if err != nil {
		c.needsWork(s.name, "%s", exchange.Redact(err.Error()))
		c.placeholder(s)
	}
	for _, l := range s.outputs {
		if l.columns == nil {
			c.deliver(l, nil) // This reports the columns of a link that such a stage cannot have.
		}
	}
	if own := slices.IndexFunc(c.made, func(n *model.Node) bool { return n.Name == s.name }); own >= 0 {
		c.made[own].Description = c.describe(s.name, s.Block.Get("Description"), c.made[own].Description)
	}
	for i, node := range c.made {
		c.places = append(c.places,
			place{id: node.ID, point: s.at, before: len(c.made) - 1 - i, height: heightOf(node)})
	}
}

// refuse returns an error if any of some settings is on.
func refuse(settings dsx.Properties, names ...string) error {
	for _, name := range names {
		if settings.Has(name) {
			return fmt.Errorf("its setting %q has no equivalent here", name)
		}
	}
	return nil
}

// placeholder keeps a stage's columns, links and settings.
func (c *converter) placeholder(s *stage) {
	settings := &model.Placeholder{Original: s.kind, Standalone: s.outputs == nil}
	settings.Settings = keptSettings(s.Properties, "")
	node, taken := c.add(s.name, settings), nameSet{}
	addPort := func(each column, l *link, role model.Role) string {
		if taken.has(each.name) {
			each.name = l.name + "_" + each.name
		}
		node.Ports = append(node.Ports, model.Port{Name: taken.claim(each.name), Type: each.Type, Role: role})
		return node.Ports[len(node.Ports)-1].Name
	}
	for _, l := range s.inputs {
		for _, each := range l.columns {
			c.link(each, node, "", addPort(each, l, model.Input))
		}
	}
	for _, l := range s.outputs {
		if l.columns = declaredColumns(l); l.columns == nil && s.inputs != nil {
			l.columns = s.inputs[0].offered()
		}
		for i, each := range l.columns {
			l.columns[i].from = model.PinName{Node: node.Name, Port: addPort(each, l, model.Output)}
		}
		if constraint := l.out.Get("Constraint"); constraint != "" {
			settings.Settings = append(settings.Settings,
				model.Attribute{Name: l.name + " constraint", Value: exchange.Redact(constraint)})
		}
		settings.Settings = append(settings.Settings, derivationsOf(l)...)
	}
}

func derivationsOf(l *link) (kept []model.Attribute) {
	for _, each := range declaredColumns(l) {
		if parts := mapping().FindStringSubmatch(each.derivation()); parts == nil || parts[1] != "" {
			kept = append(kept,
				model.Attribute{Name: l.name + "." + each.title, Value: exchange.Redact(each.derivation())})
		}
	}
	return kept
}

// keptSettings lists the settings that are on, without those that may hold a login or an address.
func keptSettings(settings dsx.Properties, prefix string) (kept []model.Attribute) {
	const mostBytes = 4000
	for _, setting := range settings {
		value := strings.TrimSpace(setting.Value)
		if setting.Name == "XMLProperties" {
			document, _ := dsx.ParseXMLProperties(value) // Settings that cannot be read are left out.
			kept = append(kept, keptSettings(document.Below("Usage"), "")...)
			continue
		}
		if isLogin(setting.Name) || isConnectorPlumbing(setting.Name) {
			continue
		}
		if value != "" && !strings.Contains(value, "{iisenc}") {
			value = strings.ToValidUTF8(value[:min(len(value), mostBytes)], "")
			kept = append(kept,
				model.Attribute{Name: prefix + cmp.Or(setting.Name, "setting"), Value: exchange.RedactCommand(value)})
		}
		kept = append(kept, keptSettings(setting.Properties, prefix+setting.Name+"/")...)
	}
	return kept
}

func isLogin(name string) bool {
	return exchange.SecretName.MatchString(name) || loginName().MatchString(name)
}

var loginName = lazyregexp.New(`(?i)user|server|host|dboptions|db_options|dsn|data_?source|dbname|database|` +
	`instance|account|connection|uri$|url$`)

func isConnectorPlumbing(name string) bool {
	return slices.ContainsFunc([]string{"Variant", "Supported", "Reject", "Engine", "Orientation"},
		func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
