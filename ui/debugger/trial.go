package debugger

import (
	"context"
	"errors"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"mapwright/runtime"
	"mapwright/runtime/preview"
	"mapwright/ui/form"
	"mapwright/ui/formula"
	"mapwright/ui/workspace"
)

// trial is an expression that the user types, and that is computed for the cursor's row.
type trial struct {
	panel        *Panel
	view         fyne.CanvasObject
	editor       *formula.Editor
	first, next  *form.IconButton
	task, search *workspace.Task
	// result is nil while there is no expression. remark is the message from the last search.
	result *item
	remark string
}

func newTrial(p *Panel, scheduler *workspace.Scheduler, layer *formula.Layer) *trial {
	t := &trial{
		panel: p, editor: formula.NewEditor("Try an expression", 1, layer), task: scheduler.NewTask(),
		search: scheduler.NewTask(),
	}
	t.editor.Placeholder = "Try an expression"
	t.editor.OnChanged, t.editor.OnSubmit = func(string) { t.follow(p.pane.Cursor()) }, func() { t.seek(true) }
	t.editor.Names = func() []formula.Word {
		if cursor, ok := p.pane.Cursor(); ok {
			return formula.NamesAmong(cursor.Tracing.Graph(), cursor.Spot().Node().ID, cursor.Table.Pins())
		}
		return nil
	}
	t.first = form.NewIconButton("Go to the first row where it is true", theme.SearchIcon(), func() { t.seek(false) })
	t.next = form.NewIconButton("Go to the next row where it is true", nil, func() { t.seek(true) })
	t.first.Text, t.next.Text, t.next.Keys = "First", "Next", "Enter"
	t.view = container.NewBorder(nil, nil, nil, container.NewVBox(container.NewHBox(t.first, t.next)), t.editor)
	return t
}

func (t *trial) stop() {
	t.task.Cancel()
	t.search.Cancel()
}

func (t *trial) items() []*item {
	var items []*item
	if t.remark != "" {
		items = append(items, &item{text: t.remark, colour: theme.ColorNameWarning})
	}
	if t.result != nil {
		items = append(items, t.result)
	}
	return items
}

func (t *trial) follow(cursor workspace.Cursor, ok bool) {
	t.stop()
	text := t.editor.Text()
	ok, t.remark = ok && strings.TrimSpace(text) != "", ""
	form.SetEnabled(t.first, ok)
	form.SetEnabled(t.next, ok)
	if cursor.Table.Len() > 0 {
		t.editor.Display(text, cursor.Table.Row(0).Node().Language())
	}
	if !ok {
		t.showResult(nil, nil)
		return
	}
	w := itemBuilder{cursor.Tracing, t.panel}
	t.task.Start(func(ctx context.Context) func() {
		part, err := cursor.Tracing.Try(ctx, cursor.Spot().Row, text)
		result, marks := w.trialResult(part, err)
		return func() { t.showResult(result, marks) }
	})
}

func (t *trial) showResult(result *item, marks []formula.Mark) {
	t.editor.Underline(marks)
	if t.result != nil || result != nil {
		t.result = result
		t.panel.showAnswer(t.panel.answer, false)
	}
}

func (w itemBuilder) trialResult(part *preview.Part, err error) (*item, []formula.Mark) {
	if mistake, ok := errors.AsType[*runtime.CheckError](err); ok {
		problem := mistake.Problems[0]
		return &item{text: form.Sentence(problem.Message), colour: theme.ColorNameError},
			[]formula.Mark{{Span: problem.Span}}
	}
	switch {
	case err != nil:
		return &item{text: form.Sentence(err.Error()), colour: theme.ColorNameError}, nil
	case part == nil:
		return nil, nil
	}
	return &item{text: "Your expression", style: heading, children: []*item{w.part(part, preview.Row{})}}, nil
}

// seek moves the cursor to a row where the expression is true.
// With onward, it starts after the cursor and wraps around to the top.
func (t *trial) seek(onward bool) {
	cursor, ok := t.panel.pane.Cursor()
	if !ok || t.first.Disabled() {
		return
	}
	text, from := t.editor.Text(), 0
	if onward {
		from = cursor.Row + 1
	}
	t.search.Start(func(ctx context.Context) func() {
		row, err := cursor.Tracing.FindRow(ctx, cursor.Table, from, text)
		if err == nil && row < 0 && from > 0 {
			row, err = cursor.Tracing.FindRow(ctx, cursor.Table, 0, text)
		}
		remark := "It is true for none of the " + form.Plural(cursor.Table.Len(), "row") + " listed."
		if err == nil && row < 0 {
			remark += searchHint(ctx, cursor, text)
		}
		return func() {
			if row >= 0 {
				t.panel.pane.MoveTo(row)
			} else if err == nil {
				t.remark = remark
				t.panel.showAnswer(t.panel.answer, true)
			}
		}
	})
}

// searchHint says where else a row for which a condition is true may be.
func searchHint(ctx context.Context, cursor workspace.Cursor, text string) string {
	if row, err := cursor.Tracing.FindRow(ctx, cursor.Table.Detailed(true), 0, text); err == nil && row >= 0 {
		return " It is true for a dropped row. Show the dropped rows, and search again."
	}
	switch result := cursor.Tracing.Nodes[cursor.Spot().Node().ID]; {
	case cursor.Table.Truncated:
		return " The preview keeps only some of the " + form.Plural(cursor.Table.Passed, "row") +
			" here. Add a filter to search the others."
	case result.Partial:
		return " These rows are only a sample."
	}
	return ""
}
