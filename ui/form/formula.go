package form

import (
	"slices"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/formula"
)

// Aids are what the expression fields of a window share.
type Aids struct {
	Layer *formula.Layer
	// Result sums up what the expression at a place gives in the preview, or is empty.
	Result func(model.NodeID, model.Place) string
}

// Formula is an expression's editor, bound to the mapping as a [Field] is.
type Formula struct {
	*formula.Editor
	binding
}

// AddFormula adds a field for an expression, with its problems and its result beneath it.
// Of the style it uses only Label, Placeholder, Lines and Place.
func AddFormula(
	f *Form[*model.Node], style Style, get func(*model.Node) string, set func(*model.Node, string),
) *Formula {
	editor, result := formula.NewEditor(style.Label, max(style.Lines, 1), f.aids.Layer), NewNote()
	field := &Formula{editor, binding{
		label: style.Label, workspace: f.workspace, note: NewNote(),
		edit:    func(text string) model.Edit { return f.edit(func(n *model.Node) { set(n, text) }) },
		display: func(text string) { displayIn(editor, f.get(), text) },
	}}
	underline := func() {
		editor.Underline(MarksIn(editor.Text(), slices.Concat(field.problems, f.findingsAt(style.Place))))
	}
	editor.Placeholder = style.Placeholder
	editor.Names = func() []formula.Word { return formula.NamesAt(f.workspace.Graph(), f.node, style.Place) }
	editor.OnChanged = func(text string) {
		field.changed(text)
		underline()
	}
	editor.OnFocus = func(focused bool) {
		if focused {
			field.enter()
		} else {
			field.leave()
		}
	}
	f.register(style.Place, editor)
	report := func() {
		underline()
		if len(field.problems) > 0 && field.problems[0].Severity != model.Warning {
			result.Tell("", widget.LowImportance)
		} else {
			result.Tell(f.aids.Result(f.node, style.Place), widget.LowImportance)
		}
	}
	f.resultFollowers = append(f.resultFollowers, report)
	f.Follow(func(n *model.Node) {
		field.problems = f.problemsAt(style.Place)
		field.follow(get(n))
		report()
	})

	functions := NewIconButton("List the functions for "+style.Label, theme.ListIcon(), editor.ListFunctions)
	if style.Lines > 1 {
		functions.Text = "Functions"
		f.Add(Dense(container.NewBorder(nil, nil, widget.NewLabel(style.Label), functions), 2))
		f.Add(editor)
	} else {
		f.Row(style.Label, container.NewBorder(nil, nil, nil, container.NewVBox(functions), editor))
	}
	field.addNote(f.Container)
	f.Add(result)
	return field
}

// displayIn accepts a node that has been deleted, since an editor may lose the focus after that.
func displayIn(editor *formula.Editor, node *model.Node, text string) {
	if node != nil {
		editor.Display(text, node.Language())
	}
}

func (f *Form[T]) findingsAt(place model.Place) []model.Problem {
	return slices.DeleteFunc(slices.Clone(f.workspace.Findings), func(p model.Problem) bool {
		return p.Node != f.node || p.Place != place
	})
}

// MarksIn returns the underlines for those of the problems that are in this very text.
func MarksIn(text string, problems []model.Problem) []formula.Mark {
	var marks []formula.Mark
	for _, problem := range slices.Backward(problems) {
		if problem.Expression == text && text != "" {
			marks = append(marks, formula.Mark{Span: problem.Span, Warning: ShowsAsWarning(problem)})
		}
	}
	return marks
}
