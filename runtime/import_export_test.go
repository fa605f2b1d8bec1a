package runtime_test

import (
	"cmp"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"mapwright/runtime"
)

// The pc functions write small exports. A field is "NAME [TYPE [PRECISION [SCALE]]]", and is a string of 20 by default.

func pcFolder(name string, objects ...string) string {
	return `<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE POWERMART SYSTEM "powrmart.dtd"><POWERMART><REPOSITORY ` +
		`NAME ="R">` +
		pc("FOLDER", name, "", objects...) + `</REPOSITORY></POWERMART>`
}

func pc(tag, name, attributes string, children ...string) string {
	return fmt.Sprintf("<%s NAME =%q %s>\n%s</%[1]s>\n", tag, name, attributes, strings.Join(children, ""))
}

func pcFields(tag, attributes, fields string) (text string) {
	for field := range strings.SplitSeq(fields, ",") {
		words := append(strings.Fields(field), "", "", "")
		text += pc(tag, words[0], fmt.Sprintf(`DATATYPE =%q PRECISION =%q SCALE =%q %s`, cmp.Or(words[1], "string"),
			cmp.Or(words[2], "20"), words[3], attributes))
	}
	return text
}

func pcPorts(portType, fields string, attributes ...string) string {
	return pcFields("TRANSFORMFIELD", `PORTTYPE ="`+portType+`" `+strings.Join(attributes, " "), fields)
}

func pcThrough(fields string, attributes ...string) string {
	return pcPorts("INPUT/OUTPUT", fields, attributes...)
}

func pcOutput(field, expression string, attributes ...string) string {
	return pcPorts("OUTPUT", field,
		append(attributes, pcExpression(expression), `DEFAULTVALUE ="ERROR(&apos;transformation error&apos;)"`)...)
}

func pcExpression(text string) string { return `EXPRESSION ="` + html.EscapeString(text) + `"` }

// pcSet takes settings written as "Name=value".
func pcSet(settings ...string) (text string) {
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		text += pc("TABLEATTRIBUTE", name, `VALUE ="`+html.EscapeString(value)+`"`)
	}
	return text
}

const pcCommas = `<FLATFILE DELIMITED ="YES" DELIMITERS ="," QUOTE_CHARACTER ="NONE" CODEPAGE ="UTF-8"/>`

func pcSource(name, database, fields string, more ...string) string {
	return pc("SOURCE", name, `DATABASETYPE ="`+database+`"`, append(more, pcFields("SOURCEFIELD", "", fields))...)
}

// pcTarget defines the file target OUT.
func pcTarget(fields string, more ...string) string {
	return pc("TARGET", "OUT", `DATABASETYPE ="Flat File"`,
		append(more, pcCommas, pcFields("TARGETFIELD", "", fields))...)
}

func pcInstance(name, kind string) string {
	return pc("INSTANCE", name, fmt.Sprintf(`TRANSFORMATION_NAME =%q TRANSFORMATION_TYPE =%q`, name, kind))
}

// pcStep is a transformation and its instance.
func pcStep(name, kind string, children ...string) string {
	return pc("TRANSFORMATION", name, `TYPE ="`+kind+`"`, children...) + pcInstance(name, kind)
}

// pcRead is a source's instance and its qualifier SQ_name.
func pcRead(name, fields string, settings ...string) string {
	var ports []string
	for field := range strings.SplitSeq(fields, ",") {
		ports = append(ports, strings.Fields(field)[0])
	}
	return pcInstance(name, "Source Definition") +
		pcStep("SQ_"+name, "Source Qualifier", pcThrough(fields), pcSet(settings...)) +
		strings.ReplaceAll(pcLinks(name, "SQ_"+name, strings.Join(ports, " ")), `FROMINSTANCETYPE =""`,
			`FROMINSTANCETYPE ="Source Definition"`)
}

// pcWrite is a target's instance, with links from one node.
func pcWrite(from, name, ports string) string {
	return pcInstance(name, "Target Definition") + pcInto(from, name, ports)
}

func pcInto(from, target, ports string) string {
	return strings.ReplaceAll(pcLinks(from, target, ports), `TOINSTANCETYPE =""`, `TOINSTANCETYPE ="Target Definition"`)
}

// pcLinks takes ports written as "NAME" or "FROM>TO".
func pcLinks(from, to, ports string) (text string) {
	for port := range strings.FieldsSeq(ports) {
		output, input, _ := strings.Cut(port, ">")
		text += fmt.Sprintf(`<CONNECTOR FROMINSTANCE =%q FROMINSTANCETYPE ="" FROMFIELD =%q TOINSTANCE =%q `+
			`TOINSTANCETYPE ="" TOFIELD =%q/>`,
			from, output, to, cmp.Or(input, output))
	}
	return text
}

func pcMapping(children ...string) string { return pc("MAPPING", "m", "", children...) }

func pcSession(children ...string) string {
	return pc("SESSION", "s_m", `MAPPINGNAME ="m"`, children...)
}

func pcExtension(instance, kind, subtype string, children ...string) string {
	return pc("SESSIONEXTENSION", subtype,
		fmt.Sprintf(`SINSTANCENAME =%q TRANSFORMATIONTYPE =%q SUBTYPE =%q`, instance, kind, subtype), children...)
}

// importFiles imports exports that hold one mapping.
func importFiles(t *testing.T, exports ...string) *runtime.Imported {
	t.Helper()
	var paths []string
	for _, export := range exports {
		paths = append(paths, filepath.Join(t.TempDir(), "export.xml"))
		require.NoError(t, os.WriteFile(paths[len(paths)-1], []byte(export), 0o600))
	}
	imports, err := runtime.Import(paths...)
	require.NoError(t, err)
	require.Len(t, imports.Mappings, 1)
	return imports.Mappings[0]
}

func importObjects(t *testing.T, objects ...string) *runtime.Imported {
	t.Helper()
	return importFiles(t, pcFolder("F", objects...))
}

func findingsOf(imported *runtime.Imported) (text string) {
	for _, finding := range imported.Findings {
		text += finding.Label() + ": " + finding.String() + "\n"
	}
	return text
}
