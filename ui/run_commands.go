package ui

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/runtime"
	"mapwright/ui/form"
)

const runCommands, skipCommands = "Run the Commands", "Skip the Commands"

// commandConsent has the shell commands that the user has allowed since a mapping or a workflow was opened.
type commandConsent struct{ allowed []runtime.Command }

// ask shows the commands of a run, unless all are allowed, and calls start with the answer. Cancel calls nothing.
func (c *commandConsent) ask(d *designer, commands []runtime.Command, start func(runtime.CommandPolicy)) {
	switch {
	case len(commands) == 0:
		start(runtime.RefuseCommands)
		return
	case !slices.ContainsFunc(commands, func(each runtime.Command) bool { return !slices.Contains(c.allowed, each) }):
		start(runtime.RunCommands)
		return
	}
	explanation := paragraph("A command can do anything that you can do on this computer, so read each one. " +
		"If you run them, later runs do so without asking, until one changes or you close this tab.")
	d.ask(fmt.Sprintf("Run %s?", form.Plural(len(commands), "shell command")),
		container.NewBorder(explanation, nil, nil, nil, shellLines(commands)), cancel,
		answer{skipCommands, func() { start(runtime.SkipCommands) }},
		answer{runCommands, func() {
			c.allowed = append(c.allowed, commands...)
			start(runtime.RunCommands)
		}})
}

// shellLines shortens nothing, since the end of a line matters as much as its start.
func shellLines(commands []runtime.Command) fyne.CanvasObject {
	const width, mostHeight = dialogWidth - 48, 300
	lines := container.New(layout.NewCustomPaddedVBoxLayout(-theme.InnerPadding()))
	add := func(text string, style fyne.TextStyle) {
		lines.Add(&widget.Label{Text: withNothingHidden(text), TextStyle: style, Wrapping: fyne.TextWrapBreak})
	}
	for i, command := range commands {
		if i == 0 || command.Owner != commands[i-1].Owner {
			add(command.Owner, fyne.TextStyle{Bold: true})
		}
		add(command.Line, fyne.TextStyle{Monospace: true})
	}
	// Wrapped text knows its height only once it has its width, and each Add lays it out at that of the container.
	lines.Resize(fyne.NewSize(width, 0))
	scroll := container.NewVScroll(lines)
	scroll.SetMinSize(fyne.NewSize(0, min(lines.MinSize().Height, mostHeight)))
	return scroll
}

// withNothingHidden writes out the characters that are invisible, or that move others out of sight.
func withNothingHidden(text string) string {
	var shown strings.Builder
	for _, r := range strings.NewReplacer("\r\n", " ¶ ", "\n", " ¶ ", "\t", " ").Replace(text) {
		if unicode.IsPrint(r) {
			shown.WriteRune(r)
		} else {
			fmt.Fprintf(&shown, "<%U>", r)
		}
	}
	return shown.String()
}

// confirmCommands starts the run, once the user has said what it is to do about its commands.
func (e *editor) confirmCommands(values parameterValues) {
	m, options := e.Mapping(), e.Options()
	options.Parameters = values
	var commands []runtime.Command
	if slices.ContainsFunc(m.Nodes, (*model.Node).HasCommand) {
		commands = runtime.Commands(m, options)
	}
	e.consent.ask(e.host, commands, func(policy runtime.CommandPolicy) {
		if e.Mapping() == m {
			e.startRun(values, policy)
		} else {
			e.runWith(values) // The file was reloaded meanwhile, perhaps with other commands.
		}
	})
}
