package diagram

import (
	"slices"
	"time"

	"mapwright/canvas"
	"mapwright/model"
)

// selector changes what is selected, and tells the host about it.
type selector struct {
	*view
	// selected is the node that the other panels show, or zero.
	selected model.NodeID
	// traced is the port of the selected node that was selected or shown last, or nil. The overview has no rows to
	// select, so it highlights the lineage of this port.
	traced *model.PortID
	// deselected is the node that was selected before. The first click of a double click can deselect it.
	deselected   model.NodeID
	deselectedAt time.Time
}

// follow takes up a new selection. The host is given the selected node, or zero unless exactly one is selected.
func (s *selector) follow(selection canvas.Selection) {
	var id model.NodeID
	if len(selection.Boxes) == 1 {
		id = nodeID(selection.Boxes[0])
	}
	if id != s.selected {
		s.setSelected(id)
		s.host.NodeSelected(id)
	}
	if !s.graph.InOverview() {
		s.traced = nil
		if ports := s.drawing.selectedPorts(selection); ports != nil {
			s.traced = &ports[0]
		}
	}
	s.highlight()
}

func (s *selector) setSelected(id model.NodeID) {
	s.deselected, s.deselectedAt, s.selected = s.selected, time.Now(), id
	s.traced = nil
}

func (s *selector) selectNothing() {
	s.graph.Select(canvas.Selection{})
	s.follow(canvas.Selection{})
}

// selectNode selects a node and shows its settings.
func (s *selector) selectNode(id model.NodeID) {
	s.host.ShowSettings()
	s.graph.Select(canvas.Selection{Boxes: []canvas.BoxID{boxID(id)}})
	s.follow(s.graph.Selection())
}

func (s *selector) selectAll() {
	var all canvas.Selection
	for _, box := range s.drawing.scene.Boxes {
		all.Boxes = append(all.Boxes, box.ID)
	}
	for _, note := range s.drawing.scene.Notes {
		all.Notes = append(all.Notes, note.ID)
	}
	s.graph.Select(all)
	s.follow(all)
}

// showFirstView selects the last node that a run needs, or else the last of all, and brings the mapping into view.
func (s *selector) showFirstView() {
	order := s.Graph().Order
	if len(order) == 0 {
		return
	}
	last := order[len(order)-1].ID
	for _, v := range order {
		if v.Runs {
			last = v.ID
		}
	}
	s.selectNode(last)
	s.graph.Fit()
}

// selectRows selects rows of one node, and shows the settings of the first.
func (s *selector) selectRows(rows ...canvas.Pin) {
	selection := canvas.Selection{Boxes: []canvas.BoxID{rows[0].Box}, Pins: rows}
	s.graph.Select(selection)
	s.follow(selection)
	s.showRow(rows[0])
}

func (s *selector) showRow(at canvas.Pin) {
	s.host.ShowSettings()
	row := s.drawing.boxes[at.Box].rows[at.Row]
	s.host.ShowOutput(row.output)
	s.host.RevealSetting(row.place)
}

// selectPlace selects the port that a setting belongs to, or else its node, and brings it into view.
func (s *selector) selectPlace(id model.NodeID, place model.Place) {
	s.selectNode(id)
	node := s.drawing.selectedNode(s.graph.Selection())
	if node == nil {
		return
	}
	at := canvas.Pin{Box: boxID(id), Row: node.rowAt(place)}
	s.graph.RevealRow(at)
	if place.OnPort && at.Row != canvas.Whole {
		s.selectRows(at)
	}
}

// followPort moves a selection of ports to the port that the inspector shows, so that commands act on what is in view.
func (s *selector) followPort(port model.PortID) {
	if s.graph.InOverview() {
		s.traced = &port
		s.highlight()
	}
	selection := s.graph.Selection()
	if ports := s.drawing.selectedPorts(selection); ports == nil || slices.Contains(ports, port) {
		return
	}
	row := s.drawing.selectedNode(selection).rowAt(model.Place{PortID: port, OnPort: true})
	selection.Pins = []canvas.Pin{{Box: selection.Boxes[0], Row: row}}
	s.graph.Select(selection)
	s.follow(s.graph.Selection())
}

// showAdded selects new nodes and notes, brings them into view and gives the canvas the keyboard.
func (s *selector) showAdded(ids ...model.NodeID) {
	var selection canvas.Selection
	for _, id := range slices.Backward(ids) {
		if s.Mapping().Node(id) == nil {
			selection.Notes = append(selection.Notes, boxID(id))
		} else {
			selection.Boxes = append(selection.Boxes, boxID(id))
		}
		s.graph.Reveal(boxID(id))
	}
	s.host.ShowSettings()
	s.graph.Select(selection)
	s.follow(selection)
	s.focusCanvas()
}
