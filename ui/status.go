package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/form"
	"mapwright/ui/workspace"
)

// statusBar has the latest notice, and the numbers of failing tests and of problems.
type statusBar struct {
	*fyne.Container
	notice   *widget.Label
	problems *widget.Button
	tests    *widget.Button
}

func newStatusBar(listProblems func()) *statusBar {
	s := &statusBar{
		notice:   &widget.Label{Truncation: fyne.TextTruncateEllipsis},
		problems: &widget.Button{Importance: widget.LowImportance, OnTapped: listProblems},
		tests: &widget.Button{
			Importance: widget.LowImportance, Icon: theme.NewErrorThemedResource(theme.ErrorIcon()),
		},
	}
	s.tests.Hide()
	line := container.NewBorder(nil, nil, nil, container.NewHBox(s.tests, s.problems), s.notice)
	s.Container = container.New(layout.NewCustomPaddedVBoxLayout(0), widget.NewSeparator(), form.Dense(line, 3))
	return s
}

func (s *statusBar) showMessage(notice workspace.Notice) {
	s.notice.Importance = widget.LowImportance
	if notice.IsError {
		s.notice.Importance = widget.DangerImportance
	}
	firstLine, _, _ := strings.Cut(notice.Text, "\n")
	s.notice.SetText(form.Sentence(form.Shorten(firstLine, 400)))
}

func (s *statusBar) countFailingTests(failing int) {
	if text := form.Plural(failing, "failing test"); text != s.tests.Text {
		s.tests.SetText(text)
		form.SetVisible(s.tests, failing > 0)
		s.Refresh()
	}
}

func (s *statusBar) count(problems []model.Problem) {
	errs := 0
	for _, problem := range problems {
		if problem.Severity == model.Error {
			errs++
		}
	}
	text, icon := "No problems", fyne.Resource(theme.NewSuccessThemedResource(theme.ConfirmIcon()))
	if warnings := len(problems) - errs; errs > 0 {
		text = form.Plural(errs, "error") + ", " + form.Plural(warnings, "warning")
		icon = theme.NewErrorThemedResource(theme.ErrorIcon())
	} else if warnings > 0 {
		text, icon = form.Plural(warnings, "warning"), theme.NewWarningThemedResource(theme.WarningIcon())
	}
	if text != s.problems.Text {
		s.problems.Icon = icon
		s.problems.SetText(text)
		s.Refresh()
	}
}
