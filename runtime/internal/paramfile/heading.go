package paramfile

import (
	"slices"
	"strings"
)

const global = "Global"

// The labels of a heading's parts. A folder has none, and nor has the session in [folder.session] and [session].
const (
	serviceLabel = "Service:"
	sessionLabel = "ST:"
)

// heading is what stands between the brackets, and its parts between dots. The global one has no parts.
type heading struct {
	text  string
	parts []string
}

func parseHeading(text string) heading {
	text = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(text, "["), "]"))
	if strings.EqualFold(text, global) {
		return heading{text: global}
	}
	return heading{text, strings.Split(text, ".")}
}

func (h heading) String() string { return "[" + h.text + "]" }

func (h heading) isGlobal() bool { return len(h.parts) == 0 }

func (h heading) equals(other heading) bool { return h.text == other.text }

func (h heading) last() string { return h.parts[len(h.parts)-1] }

// session returns the name of the session that the heading is for, if it is for one.
func (h heading) session() (name string, ok bool) {
	if h.isGlobal() {
		return "", false
	}
	name = strings.TrimPrefix(h.last(), sessionLabel)
	return name, !strings.Contains(name, ":")
}

// isFor reports whether the heading ends in a mapping's name, or in the usual name for its session.
func (h heading) isFor(mapping string) bool {
	if h.isGlobal() || strings.HasPrefix(h.text, serviceLabel) {
		return false
	}
	name := strings.ToLower(h.last()[strings.IndexByte(h.last(), ':')+1:])
	mapping = strings.ToLower(mapping)
	return name == mapping || name == "s_"+mapping || name == "s_"+strings.TrimPrefix(mapping, "m_")
}

// covers reports whether the heading's values apply wherever those of inner do.
func (h heading) covers(inner heading) bool {
	if len(h.parts) <= len(inner.parts) && slices.Equal(h.parts, inner.parts[:len(h.parts)]) {
		return true
	}
	// [session] and [folder.session] stand for that session in any workflow.
	name, isSession := inner.session()
	return isSession && h.last() == name &&
		(len(h.parts) == 1 || len(h.parts) == 2 && h.parts[0] == inner.parts[0] && len(inner.parts) > 1)
}

// narrowness is larger for a heading that applies to less. A session is narrower than any workflow or worklet.
func (h heading) narrowness() int {
	const sessionRank = 1 << 30
	if _, ok := h.session(); ok {
		return sessionRank + len(h.parts)
	}
	return len(h.parts)
}
