package cli

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"mapwright/model"
	"mapwright/runtime"
)

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitCounts struct {
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Time     seconds `xml:"time,attr"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name  string  `xml:"name,attr"`
	Class string  `xml:"classname,attr"`
	Time  seconds `xml:"time,attr"`
	// Failure is set when rows differ, and Error when the test did not get as far as comparing them.
	Failure *junitFault `xml:"failure"`
	Error   *junitFault `xml:"error"`
}

type junitFault struct {
	Message string `xml:"message,attr"`
	Details string `xml:",chardata"`
}

type seconds time.Duration

// MarshalText implements [encoding.TextMarshaler].
func (s seconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.3f", time.Duration(s).Seconds()), nil
}

func (c *junitCounts) count(test junitCase) {
	c.Tests, c.Time = c.Tests+1, c.Time+test.Time
	if test.Failure != nil {
		c.Failures++
	}
	if test.Error != nil {
		c.Errors++
	}
}

func writeJUnit(path string, suites []*suite) error {
	var report junitReport
	for _, s := range suites {
		written := junitSuite{Name: filepath.ToSlash(s.path), Cases: s.junitCases()}
		for _, test := range written.Cases {
			written.count(test)
			report.count(test)
		}
		report.Suites = append(report.Suites, written)
	}
	// The encoder replaces the characters that XML cannot hold.
	data, err := xml.MarshalIndent(report, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return runtime.WriteFile(path, fmt.Appendf(nil, "%s%s\n", xml.Header, data))
}

// junitCases has one for a mapping that does not open, since a report with no failure would show as a success.
func (s *suite) junitCases() (cases []junitCase) {
	// Jenkins takes what follows the last dot for the class, so the extension would be every mapping's.
	class := filepath.ToSlash(strings.TrimSuffix(s.path, filepath.Ext(s.path)))
	if s.err != nil {
		return []junitCase{{Name: "open the mapping", Class: class, Error: &junitFault{s.err.Error(), s.err.Error()}}}
	}
	for _, o := range s.outcomes {
		test, details := junitCase{Name: o.name, Class: class, Time: seconds(o.elapsed)}, o.details()
		if o.result.Err != nil {
			test.Error = &junitFault{details[0], strings.Join(details, "\n")}
		} else if !o.result.Passed() {
			test.Failure = &junitFault{o.result.Summary(), strings.Join(details, "\n")}
		}
		cases = append(cases, test)
	}
	return cases
}

// checkJUnitPath also spares a mapping that is not among the paths: "--junit *.json" takes the first for the report.
func checkJUnitPath(junit string, paths []string) error {
	if junit == "" {
		return nil
	}
	err := runtime.CheckOutputPath(junit, "--junit", paths)
	if err == nil && isMappingFile(junit) {
		err = fmt.Errorf("--junit cannot write %s: that file is a mapping", junit)
	}
	if err != nil {
		return &runtime.OptionError{Reason: err.Error()}
	}
	return nil
}

// isMappingFile also counts a mapping with a mistake in it, which is still someone's work.
func isMappingFile(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	data, _ := os.ReadFile(path)
	_, err := model.Decode(data)
	return err == nil || bytes.HasPrefix(bytes.TrimSpace(data), []byte("{"))
}
