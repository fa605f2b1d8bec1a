package ui

import "mapwright/model/columnedit"

// wireActions joins the panels that offer actions on the data to those that show what the actions wrote.
func (e *editor) wireActions() {
	e.preview.Act, e.inspector.Act = e.act, e.act
	e.inspector.Joins, e.preview.OnJoin = e.preview, e.inspector.SyncResults
}

// act makes an action's edit, and shows the setting that it wrote.
func (e *editor) act(action columnedit.Action) error {
	outcome, err := e.diagram.Act(action)
	if err != nil {
		return err
	}
	e.panels.show(inspectorPanel)
	e.diagram.SelectNode(outcome.Node)
	e.diagram.Reveal(outcome.Node)
	e.inspector.Reveal(outcome.Place)
	e.Say(outcome.Message)
	return nil
}
