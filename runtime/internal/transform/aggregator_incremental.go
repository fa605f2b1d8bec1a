package transform

import (
	"bytes"
	"fmt"
	"io"

	"mapwright/model"
	"mapwright/runtime/internal/savedgroups"
	"mapwright/runtime/internal/value"
)

// History is where an incremental aggregator keeps its groups.
type History struct {
	// Path is the file that the last run saved. It is empty if there is none to go on from.
	Path string
	// Save takes the groups for the next run. It is nil in a preview.
	Save io.Writer
}

func (s *Step) isIncremental() bool { return s.Incremental() != model.NotIncremental }

// demandOfAggregator has an incremental one compute every port, so that one which is linked later has its history.
func demandOfAggregator(s *Step) {
	if s.isIncremental() {
		for pin := range s.Pins {
			s.Want(pin, Needed)
		}
	}
}

func checkIncremental(s *Step) (problems []model.Problem) {
	for _, program := range s.checked {
		for _, a := range program.Aggregates {
			switch {
			case s.isIncremental() && !a.Outer && a.Saved == nil:
				problems = append(problems, program.Formula.ProblemAt(a.Span,
					"this function needs all the values of a group, which an incremental aggregator does not keep"))
			case s.Incremental() == model.ChangedGroups && a.Outer:
				problems = append(problems, program.Formula.ProblemAt(a.Span,
					"a nested aggregate needs all the groups, but this aggregator passes on only those that changed"))
			}
		}
	}
	return problems
}

// keepBetweenRuns sends all rows to the sorter. They then meet the saved groups in the order of their keys, so no
// more than one group is in memory, and each result is exactly that of one run over all the rows.
func (g *grouper) keepBetweenRuns() { g.isIncremental, g.isOrdered, g.sortsAll = true, false, true }

// groupMerger joins the saved groups with the rows of this run.
type groupMerger struct {
	*grouper
	layout savedgroups.Layout
	reader *savedgroups.Reader
	writer *savedgroups.Writer
	// waiting is the next saved group. It is valid while hasWaiting is set.
	waiting    savedGroup
	waitingKey []byte
	hasWaiting bool
	closing    savedGroup
	// earlier counts the open group's rows of earlier runs.
	earlier int64
}

func (g *grouper) mergeWithSaved(out Output) (err error) {
	m := &groupMerger{grouper: g, layout: g.savedLayout()}
	m.waiting, m.closing = g.newSavedGroup(), g.newSavedGroup()
	history := g.step.History
	if history.Save != nil {
		m.writer = savedgroups.NewWriter(history.Save, m.layout)
	}
	if history.Path != "" {
		if m.reader, err = savedgroups.Open(history.Path, m.layout); err != nil {
			return err
		}
		defer m.reader.Close()
		if err := m.readNext(); err != nil {
			return err
		}
	}
	columns := g.wide.NewColumns(1)
	for key, payload := range g.overflow.Sorted() {
		if !g.continues(key) {
			if err := m.begin(key, out); err != nil {
				return err
			}
		}
		recycleRow(columns)
		hidden, _ := g.wide.ReadRow(payload, columns, 0)
		g.addRow(g.open, columns, 0, &hidden)
	}
	err = m.finishOpen(out)
	for err == nil && m.hasWaiting {
		err = m.passWaiting(out)
	}
	if err != nil || m.writer == nil {
		return err
	}
	return m.writer.Close()
}

// begin opens the group with a key, after those that come before it.
func (m *groupMerger) begin(key []byte, out Output) error {
	err := m.finishOpen(out)
	for err == nil && m.hasWaiting && bytes.Compare(m.waitingKey, key) < 0 {
		err = m.passWaiting(out)
	}
	m.openKey, m.isOpen, m.earlier = append(m.openKey[:0], key...), true, 0
	if err == nil && m.hasWaiting && bytes.Equal(m.waitingKey, key) {
		m.restore()
		err = m.readNext()
	}
	return err
}

// passWaiting keeps a saved group that has got no row.
func (m *groupMerger) passWaiting(out Output) (err error) {
	if m.step.Incremental() == model.AllGroups {
		m.restore()
		m.isOpen, m.open.origin = true, value.Origin{File: noFile}
		err = m.finishOpen(out)
	} else if m.writer != nil {
		err = m.writer.Write(m.waiting.all)
	}
	if err != nil {
		return err
	}
	return m.readNext()
}

// noFile is the [value.Origin] File of a row that is in none.
const noFile = -1

func (m *groupMerger) readNext() (err error) {
	if err := m.step.env.Budget.Err(); err != nil {
		return err
	}
	recycleRow(m.waiting.all)
	isFirst := !m.hasWaiting
	if m.hasWaiting, err = m.reader.Read(m.waiting.all); !m.hasWaiting {
		return err
	}
	m.key = m.by.Append(m.key[:0], m.waiting.pins, 0)
	if !isFirst && bytes.Compare(m.key, m.waitingKey) <= 0 || !m.waiting.isWhole() {
		return m.reader.Damaged()
	}
	m.key, m.waitingKey = m.waitingKey, m.key
	return nil
}

// restore makes the waiting group the open one.
func (m *groupMerger) restore() {
	m.earlier = m.waiting.rows.Int(0)
	m.open.serial = m.step.TraceLog.newEntry(Entry{Earlier: m.earlier})
	for i, pin := range m.kept {
		m.open.last[i].Load(m.waiting.pins[pin], 0, &m.extra)
	}
	for i, parts := range m.waiting.folds {
		state := &m.open.states[i]
		if state.Count = parts[0].Int(0); state.Count > 0 {
			m.folds[i].Saved.Restore(state, parts[1:])
		}
	}
}

// finishOpen saves the open group, and passes it on.
func (m *groupMerger) finishOpen(out Output) error {
	if !m.isOpen {
		return nil
	}
	if m.writer != nil {
		if err := m.save(); err != nil {
			return err
		}
	}
	if m.mark = value.Insert; m.earlier > 0 && m.step.MarksRows() {
		m.mark = value.Update
	}
	return m.closeOpen(out)
}

func (m *groupMerger) save() error {
	recycleRow(m.closing.all)
	m.closing.rows.SetInt(0, m.earlier+m.open.size)
	for i, pin := range m.kept {
		m.open.last[i].Store(m.closing.pins[pin], 0, &m.extra)
	}
	for i, parts := range m.closing.folds {
		state, each := &m.open.states[i], &m.folds[i]
		if err := each.failed.of(state); err != nil {
			// Rejecting the group would leave a wrong total for every later run.
			return fmt.Errorf("the group that ends at %s cannot be saved: %s: %w",
				m.step.where(m.open.origin), m.step.Pins[each.pin].Name, err)
		}
		if parts[0].SetInt(0, state.Count); state.Count > 0 {
			each.Saved.Save(state, parts[1:])
		}
	}
	return m.writer.Write(m.closing.all)
}
