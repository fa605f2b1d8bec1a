package powercenter

import (
	"regexp"
	"strings"

	"mapwright/model/exchange"
	"mapwright/model/lazyregexp"
	"mapwright/model/workflow"
)

var (
	// mentionInText matches a variable in a command or a mail, with the property of an instance that may follow it.
	mentionInText = regexp.MustCompile(`(?i:\$PM\w+@(?:TableName|num\w+Rows))|` + mentionInPath.String())
	// sessionParameter matches the names that PowerCenter reserves for a session's parameters. Any other name with one
	// $ is the shell's.
	sessionParameter = lazyregexp.New(`(?i)^\$(Param|InputFile|OutputFile|LookupFile|BadFile|` +
		`(DB|App|FTP|Loader|Queue)Connection|DynamicPartitionCount$)`)
	attachment    = lazyregexp.New(`%a<([^>]*)>`)
	pathInCommand = lazyregexp.New(`(?:^|[\s"'=<>])(?:/[\w.-]+/|[A-Za-z]:\\)`)
)

// command returns the lines of the first layer that has any, or nil.
func (t *task) command(layers ...*element) *workflow.Command {
	s := settingsOf(layers...)
	command := &workflow.Command{StopOnFailure: s.yes(stopOnFailureSetting) || s.yes("Run if previous completed")}
	for _, pair := range pairsOf(layers...) {
		if line := strings.TrimSpace(pair.get("VALUE")); line != "" {
			command.Lines = append(command.Lines, t.withVariables(t.commandLine(t.path(), line)))
		}
	}
	if command.Lines == nil {
		return nil
	}
	return command
}

const stopOnFailureSetting = "Fail task if any command fails"

// commandLine returns a line without its logins, and says what running it needs.
func (c *conversion) commandLine(subject, line string) string {
	c.note(subject, "its commands run only if a run allows them, as --commands run does")
	clean := exchange.RedactCommand(line)
	if clean != line {
		c.needsData(subject, "a login or an address in its command is replaced by REMOVED: put a variable there")
	}
	if pathInCommand().MatchString(strings.ReplaceAll(clean, "/dev/null", "")) {
		c.note(subject, "its command names a path of another machine, and is kept as it was written")
	}
	return clean
}

// mail returns a message, or nil if it is empty.
func (t *task) mail(s *settings) *workflow.Mail {
	to, subject, text := s.get("Email User Name"), s.get("Email Subject"), s.get("Email Text")
	if to+subject+text == "" {
		return nil
	}
	text = attachment().ReplaceAllStringFunc(text, func(code string) string {
		file := strings.TrimSpace(attachment().FindStringSubmatch(code)[1])
		if absolutePath().MatchString(file) {
			t.note(t.path(), "its attachment was on another machine, and is now beside the workflow")
		}
		return "%a<" + strings.Join(localPath(file), "/") + ">"
	})
	return &workflow.Mail{
		To:      t.withVariables(t.recipients(to)),
		Subject: t.withVariables(t.redacted(t.path(), subject)),
		Text:    t.withVariables(t.redacted(t.path(), strings.ReplaceAll(text, "\r\n", "\n"))),
	}
}

// recipients keeps the variables of a list. All else in it is an address, or the name of a person or a group.
func (t *task) recipients(list string) string {
	var kept []string
	hasRemoved := false
	for _, recipient := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ';' }) {
		switch recipient = strings.TrimSpace(recipient); {
		case recipient == "":
		case mentionInPath.FindString(recipient) == recipient:
			kept = append(kept, recipient)
		case !hasRemoved:
			kept, hasRemoved = append(kept, exchange.Removed), true
		}
	}
	if hasRemoved || kept == nil {
		t.needsData(t.path(), "the recipients of its mail are not copied: give it some before you set up a mail server")
	}
	return strings.Join(kept, ", ")
}

// withVariables makes sure that a run knows each variable in a command or a mail, or else refuses it. The shell would
// take an unknown one as empty, which turns $Param_Folder/* into /*.
func (t *task) withVariables(text string) string {
	return mentionInText.ReplaceAllStringFunc(text, func(mention string) string {
		upper := strings.ToUpper(mention)
		switch {
		case t.declares(mention) && strings.HasPrefix(mention, "$$"):
			return "$$" + t.variable(mention, textType)
		case sessionParameter().MatchString(mention):
			return "$" + mention
		case !strings.HasPrefix(upper, "$PM"):
			return mention
		case upper == "$PMSESSIONNAME" && t.kind() == "session":
			return t.made.Name
		case upper == "$PMMAPPINGNAME" && t.kind() == "session":
			return legalName(t.definition.get("MAPPINGNAME"))
		case strings.Contains(mention, "@"):
			t.needsWork(t.path(), "%.100s has no value here: use the session's row counts, or in a mail %%l and %%r",
				mention)
			return "$" + mention
		}
		if _, isKnown := t.workflowValue(mention, t.original); isKnown || strings.HasSuffix(upper, "EMAILUSER") {
			return "$" + t.variable(mention, textType)
		}
		// Names such as $PMUSER are usually the shell's.
		return mention
	})
}
