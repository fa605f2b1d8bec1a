package inspector

import (
	"strings"

	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/form"
)

func filterEditor() editor {
	return conditionEditor("AMOUNT > 100 AND NOT ISNULL(STATE)",
		"A row passes if this is true. It is dropped if this is 0 or NULL.",
		func(n *model.Node) *string { return &settings[*model.Filter](n).Condition })
}

func transactionControlEditor() editor {
	return conditionEditor("IIF(NEW_FILE = 'Y', TC_COMMIT_BEFORE, TC_CONTINUE_TRANSACTION)",
		"For each row, give one of TC_CONTINUE_TRANSACTION, TC_COMMIT_BEFORE, TC_COMMIT_AFTER, "+
			"TC_ROLLBACK_BEFORE and TC_ROLLBACK_AFTER.",
		func(n *model.Node) *string { return &settings[*model.TransactionControl](n).Condition })
}

func updateStrategyEditor() editor {
	e := conditionEditor("IIF(ISNULL(OLD_KEY), DD_INSERT, DD_UPDATE)",
		"For each row, give one of DD_INSERT, DD_UPDATE, DD_DELETE and DD_REJECT. "+
			"A database target then does that operation.",
		func(n *model.Node) *string { return &settings[*model.UpdateStrategy](n).Condition })
	condition := e.pages[0].build
	e.pages[0].build = func(p *nodePanel, f *nodeForm) {
		condition(p, f)
		f.CheckAt("Drop DD_REJECT rows, and list no rejects", func(n *model.Node) *bool {
			return &settings[*model.UpdateStrategy](n).DropRejected
		})
	}
	return e
}

func conditionEditor(example, hint string, at func(*model.Node) *string) editor {
	return editor{pages: []page{{"Condition", func(_ *nodePanel, f *nodeForm) {
		style := formulaStyle("Condition", "For example: "+example, model.At(model.FieldCondition))
		style.Lines = 4
		addFormula(f, style, at)
		f.Hint(hint)
		portsHint(f)
	}}}}
}

// portsHint lists the names that a condition may read.
func portsHint(f *nodeForm) {
	ports := form.NewNote()
	f.Add(ports)
	f.Follow(func(n *model.Node) {
		ports.Tell(withPrefix("Ports: ", strings.Join(portNames(n), ", ")), widget.LowImportance)
	})
}
