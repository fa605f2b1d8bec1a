package expr

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"time"

	"mapwright/model/syntax"
)

// Now returns the time as a row is computed, or the start of the run if the clock is stopped.
func (c *Call) Now() time.Time {
	if c.compiler.ClockStopped || c.compiler.Repeatable {
		return c.Started()
	}
	return time.Now()
}

// Random returns the source of the call's random values.
//
// In a repeatable scope each call has a series of its own, which depends only on its node's name and on how many
// volatile calls the node has before it. So the series survives the renaming of ports and the reformatting of formulas.
func (c *Call) Random() *rand.Rand {
	c.compiler.program.UsesRandom = true
	if !c.compiler.Repeatable {
		return rand.New(unpredictable{})
	}
	identity := fmt.Appendf(nil, "%s %d%s",
		syntax.Fold(c.Formula().Outline().Name), c.volatileCallsBefore(), c.compiler.Seed)
	return rand.New(rand.NewChaCha8(sha256.Sum256(identity)))
}

func (c *Call) volatileCallsBefore() (count int) {
	own := c.Formula()
	for _, formula := range own.Outline().Formulas {
		syntax.WalkExpanded(formula.Tree, func(e syntax.Expr) {
			if call, ok := e.(*syntax.Call); ok && (formula != own || call.Extent().From < c.span.From) {
				function := c.compiler.Language.Function(call.Function.Text)
				if function != nil && function.Traits.Has(Volatile) {
					count++
				}
			}
		})
		if formula == own {
			break
		}
	}
	return count
}

// unpredictable draws from the generator that the operating system seeds for each process.
type unpredictable struct{}

func (unpredictable) Uint64() uint64 { return rand.Uint64() }
