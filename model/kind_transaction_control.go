package model

import "mapwright/model/syntax"

// TransactionControlKind declares [TransactionControl].
var TransactionControlKind = &Kind{
	Name: "transaction_control", Title: "Transaction control", Prefix: "TC", Color: 0x916848,
	Category:   CategoryLoad,
	OtherNames: []string{"Commit"},
	Summary:    "Commits or rolls back groups of rows. A FileName target starts a file at each commit.",
	Stream:     ChangesRows, Dialect: syntax.Informatica, Ports: passThroughPorts, controlsTransactions: true,
	codec: codecFor[TransactionControl](), newSettings: func() Settings { return &TransactionControl{} },
}

// TransactionControl groups rows into transactions, and passes on those that are committed.
type TransactionControl struct {
	// Condition is an expression that gives TC_CONTINUE_TRANSACTION, TC_COMMIT_BEFORE, TC_COMMIT_AFTER,
	// TC_ROLLBACK_BEFORE or TC_ROLLBACK_AFTER. The end of the input commits.
	Condition string `json:"condition,omitzero"`
}

// Kind implements [Settings].
func (*TransactionControl) Kind() *Kind { return TransactionControlKind }

func (t *TransactionControl) clone() Settings { return new(*t) }

func (*TransactionControl) dropReason() string { return "its transaction was rolled back" }

func (t *TransactionControl) declare(o *Outline) {
	o.declarePorts(Section{}, portScope{})
	if o.formula(At(FieldCondition), &t.Condition, seesInputs) == nil {
		o.warn(At(FieldCondition), "the condition is empty, so all rows are one transaction")
	}
}

func (t *TransactionControl) summarize(v *Vertex) Summary {
	return v.summarizeCondition("commits by", t.Condition, "has no condition yet")
}
