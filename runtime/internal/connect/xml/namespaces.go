package xml

import (
	"fmt"
	"slices"
	"strings"

	"mapwright/model/lazyregexp"
)

// namespace is one that a target declares on its root. The default namespace has no prefix.
type namespace struct{ prefix, uri string }

type namespaces []namespace

// prefixed does not match a URI that has = in it, since its first colon comes before that.
var prefixed = lazyregexp.New(`^([^:=]+)=(.*)$`)

// parseNamespaces reads a setting such as "urn:orders p=urn:prices".
func parseNamespaces(setting string) (all namespaces, err error) {
	for item := range strings.FieldsSeq(setting) {
		n := namespace{uri: item}
		if parts := prefixed().FindStringSubmatch(item); parts != nil {
			n = namespace{parts[1], parts[2]}
		}
		_, isLegal := appendEscaped(nil, []byte(n.uri), true)
		switch {
		case !isLegal, n.uri == "", strings.ContainsAny(n.uri, `"'`),
			n.prefix != "" && (!isName(n.prefix) || strings.HasPrefix(n.prefix, "xml")):
			return nil, fmt.Errorf("%q is not a URI, or a prefix with its URI, as in p=urn:example:prices", item)
		case all.has(n.prefix):
			return nil, fmt.Errorf("%q declares a prefix, or the default namespace, a second time", item)
		}
		all = append(all, n)
	}
	return all, nil
}

func (all namespaces) has(prefix string) bool {
	return slices.ContainsFunc(all, func(n namespace) bool { return n.prefix == prefix })
}

// spell leaves out a prefix that is not declared, since no parser would accept it.
func (all namespaces) spell(n name) string {
	if n.prefix == "xml" || n.prefix != "" && all.has(n.prefix) {
		return n.prefix + ":" + n.local
	}
	return n.local
}

// declarations returns the attributes for the root.
func (all namespaces) declarations() string {
	var text []byte
	for _, n := range all {
		text = append(text, strings.TrimSuffix(" xmlns:"+n.prefix, ":")+`="`...)
		text, _ = appendEscaped(text, []byte(n.uri), true) // It was checked when it was parsed.
		text = append(text, '"')
	}
	return string(text)
}
