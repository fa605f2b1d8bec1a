package powercenter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// Status is how far a mapping is from running as it did in PowerCenter.
type Status uint8

// The statuses, from best to worst.
const (
	Ready Status = iota
	// NeedsData is for logic that is whole, and waits for a file, a database or a parameter's value.
	NeedsData
	// NeedsWork is for a mapping that does not run, or does not yet do all that the original did.
	NeedsWork
)

func (s Status) String() string { return [...]string{"ready", "needs data", "needs work"}[s] }

// MarshalText implements [encoding.TextMarshaler].
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// Finding is something to know about an imported mapping. With the status Ready it is only a remark.
type Finding struct {
	Status Status `json:"status"`
	// Subjects are the nodes or parameters that it is true of. With none it is about the whole mapping.
	Subjects []string `json:"subjects,omitempty"`
	Text     string   `json:"text"`
}

func (f Finding) String() string {
	if f.Subjects == nil {
		return f.Text
	}
	return listed(f.Subjects) + ": " + f.Text
}

// Label is the status, or "note" for a remark.
func (f Finding) Label() string {
	if f.Status == Ready {
		return "note"
	}
	return f.Status.String()
}

// listed joins the first few names, and counts the rest.
func listed(names []string) string {
	const most = 6
	if len(names) > most+1 {
		names = append(names[:most:most], fmt.Sprint(len(names)-most, " more"))
	}
	return english.WordSeries(names, "and")
}

// report adds a finding. Those with the same words are told once, with all their subjects.
func (c *converter) report(status Status, subject, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	index, known := c.told[text]
	if !known {
		index, c.told[text] = len(c.findings), len(c.findings)
		c.findings = append(c.findings, Finding{Status: status, Text: text})
	}
	if f := &c.findings[index]; subject != "" && !slices.Contains(f.Subjects, subject) {
		f.Subjects = append(f.Subjects, subject)
	}
}

func (c *converter) reportRenamed(from, to string) {
	c.report(Ready, from+" is now "+to, "renamed, as the name is taken or not legal here")
}

// noteText is the findings as the mapping keeps them.
func noteText(findings []Finding) string {
	lines := []string{"Imported from PowerCenter."}
	for _, f := range findings {
		lines = append(lines, f.Label()+": "+f.String())
	}
	return strings.Join(lines, "\n")
}
