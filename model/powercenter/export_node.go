package powercenter

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/model/exchange"
	"mapwright/model/syntax"
)

// nodeWriter writes one node into its instance. For each part, it makes the attributes of both versions, and writes
// only those that differ. So what the import has ignored or simplified stays, unless the user has changed it.
type nodeWriter struct {
	w *mappingWriter
	*instance
	// was is nil for a new node.
	was, now *model.Node
}

// text is a setting's or an attribute's name and value.
type text struct {
	name, value string
	form        textForm
}

// textForm says how names in a value must be changed back.
type textForm uint8

const (
	plainText textForm = iota
	expressionText
	sqlText
)

func yesNo(isSet bool) string { return map[bool]string{true: "YES", false: "NO"}[isSet] }

// changed lists the texts that the old version does not have. It is all of them for something new.
func changed(was, now []text) []text {
	return slices.DeleteFunc(slices.Clone(now), func(t text) bool { return slices.Contains(was, t) })
}

// original returns a value with the names that PowerCenter has.
func (n nodeWriter) original(t text) string {
	switch t.form {
	case expressionText:
		return n.w.originalExpression(t.value, n.instance)
	case sqlText:
		return mentionInSQL().ReplaceAllStringFunc(n.withOriginalPorts(t.value), n.w.originalMention)
	}
	return t.value
}

func (n nodeWriter) withOriginalPorts(sql string) string {
	return portInUpdate().ReplaceAllStringFunc(sql, func(mention string) string {
		return mention[:len(":TU.")] + n.fieldName(mention[len(":TU."):])
	})
}

// fieldName returns the name that a port has in PowerCenter.
func (i *instance) fieldName(port string) string {
	if field := i.fieldOfPort(port); field != nil && i.portName(field.name()) != field.name() {
		return field.name()
	}
	return port
}

func (i *instance) fieldOfPort(port string) *element {
	for _, field := range i.definition.all("TRANSFORMFIELD", "TARGETFIELD") {
		if syntax.SameName(i.portName(field.name()), port) {
			return field
		}
	}
	return nil
}

// originalExpression is the reverse of [expressionTranslator.rename]. The instance is nil for a function's body.
func (w *mappingWriter) originalExpression(expression string, i *instance) string {
	return expressionWord().ReplaceAllStringFunc(expression, func(word string) string {
		name := strings.TrimRight(word, "( \t\r\n")
		switch rest := word[len(name):]; {
		case word[0] == '$':
			return w.originalMention(name) + rest
		case i == nil || strings.ContainsAny(word[:1], "'-/"):
		case word[0] == ':':
			return strings.TrimSuffix(name, i.scope.nodeNames.suffix) + rest
		case rest == "":
			return i.fieldName(name)
		}
		return word
	})
}

// originalMention returns a parameter as PowerCenter writes it, such as $PMFolderName for $$PMFolderName.
func (w *mappingWriter) originalMention(mention string) string {
	p := w.byName[syntax.Fold(strings.TrimLeft(mention, "$"))]
	if p == nil || strings.HasPrefix(mention, "$$$") {
		return mention
	}
	// A mapplet's parameter has the mapplet's name before it.
	if _, name, found := strings.Cut(p.original, "$"); found && !syntax.SameName("$"+name, mention) {
		return "$" + name
	}
	return mention
}

func (n nodeWriter) writeDescription() {
	if n.was != nil && n.was.Description == n.now.Description {
		return
	}
	// Others are put together from several places, or have lost a login.
	isOwn := n.was == nil || n.was.Description == strings.TrimSpace(n.definition.get("DESCRIPTION"))
	if isOwn && (n.w.doc.has(n.definition) || n.was == nil) {
		n.definition.set("DESCRIPTION", n.now.Description)
	}
}

func (n nodeWriter) writeSettings(settingsOf func(*model.Node) []text) {
	var was []text
	if n.was != nil {
		was = settingsOf(n.was)
	}
	home := n.definition
	if n.kind == targetType {
		home = n.instance.original
	}
	for _, t := range changed(was, settingsOf(n.now)) {
		n.w.setSetting(n.now.Name, n.settings.layers, home, t.name, n.original(t))
	}
}

// setSetting changes a setting where it takes effect, which may be in a session. One that no layer has goes to home.
func (w *mappingWriter) setSetting(subject string, layers []*element, home *element, name, value string) {
	for _, layer := range layers {
		for _, holder := range append([]*element{layer}, layer.all("PARTITION")...) {
			if attribute := cmp.Or(holder.named("ATTRIBUTE", name),
				holder.named("TABLEATTRIBUTE", name)); attribute != nil {
				if old := attribute.get("VALUE"); exchange.Redact(old) != old &&
					strings.Contains(value, exchange.Removed) {
					w.refuse(subject, "the import replaced a login or an address in its %q by %s: put that back first",
						name, exchange.Removed)
				} else if w.mayChange(subject, layer) {
					attribute.set("VALUE", value)
				}
				return
			}
		}
	}
	if home != nil && w.mayChange(subject, home) {
		home.add(newElement("TABLEATTRIBUTE", "NAME", name, "VALUE", value))
	}
}

func (n nodeWriter) writeTargetOrder() {
	now, isTarget := n.now.Settings.(*model.Target)
	if !isTarget || now.LoadOrder == n.was.Settings.(*model.Target).LoadOrder {
		return
	}
	for _, order := range n.element.all("TARGETLOADORDER") {
		if syntax.SameName(order.get("TARGETINSTANCE"), n.instance.original.name()) {
			order.set("ORDER", strconv.Itoa(max(now.LoadOrder, 1)))
		}
	}
}

func (n nodeWriter) writeStatement() {
	if n.now.Kind() != model.SQLKind || n.was.Database().Statement == n.now.Database().Statement {
		return
	}
	statement := n.original(text{value: n.now.Database().Statement, form: sqlText})
	old := n.extension(statementSettings...)
	for _, e := range n.definition.all("TABLEATTRIBUTE", "METADATAEXTENSION", "INITPROP") {
		if strings.TrimSpace(e.get("VALUE")) == old && exchange.Redact(old) == old &&
			n.w.mayChange(n.now.Name, n.definition) {
			e.set("VALUE", statement)
		}
	}
}

func (n nodeWriter) rename() {
	s, name := n.w.scopeOf(n.now.Name)
	if syntax.SameName(n.was.Name, n.now.Name) || s != n.scope || !n.w.mayChange(n.now.Name, n.element) {
		return
	}
	isOwn := slices.Contains(n.element.children, n.definition)
	inSession := strings.TrimSuffix(n.sessionName(), n.instance.original.name()) + name
	n.w.eachMention(n.instance, func(parent, e *element, attribute string) {
		if e.set(attribute, name); parent != n.element {
			e.set(attribute, inSession)
		}
		if isOwn && e.get("TRANSFORMATIONNAME") != "" {
			e.set("TRANSFORMATIONNAME", name)
		}
	})
	if n.instance.original.set("NAME", name); isOwn {
		n.instance.original.set("TRANSFORMATION_NAME", name)
		n.definition.set("NAME", name)
	}
}
