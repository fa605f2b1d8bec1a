package informatica

import (
	"fmt"
	"math"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

var financialFunctions = []*expr.Function{
	{
		Name: "PMT",
		Summary: "Returns the payment for each period that turns a present value into a future value " +
			"(0 by default). In all financial functions, money paid out is negative, and rate is for one period. " +
			"If atStart is true, payments are made at the start of each period.",
		Signatures: financial("PMT", annuity.payment, rate, terms, present, future),
		Examples:   []expr.Example{{Expr: "ROUND(PMT(0.005, 360, 200000), 2)", Want: "-1199.1"}},
	},
	{
		Name:       "FV",
		Summary:    "Returns the future value of regular payments and a present value (0 by default).",
		Signatures: financial("FV", annuity.future, rate, terms, payment, present),
		Examples:   []expr.Example{{Expr: "ROUND(FV(0.05, 10, -100), 2)", Want: "1257.79"}},
	},
	{
		Name:        "PV",
		Summary:     "Returns the present value of regular payments and a future value (0 by default).",
		Signatures:  financial("PV", annuity.present, rate, terms, payment, future),
		Examples:    []expr.Example{{Expr: "ROUND(PV(0.05, 10, -100), 2)", Want: "772.17"}},
		Unconfirmed: "The sign follows PMT and FV, although the manual prints one example with the opposite sign.",
	},
	{
		Name: "NPER",
		Summary: "Returns the number of periods in which regular payments turn a present value into a future " +
			"value (0 by default).",
		Signatures:  financial("NPER", annuity.terms, rate, present, payment, future),
		Examples:    []expr.Example{{Expr: "ROUND(NPER(0.01, 1000, -100), 2)", Want: "10.59"}},
		Unconfirmed: "The result keeps its fraction, although the manual's example shows a whole number.",
	},
	{
		Name: "RATE",
		Summary: "Returns the interest rate for each period at which regular payments turn a present value into " +
			"a future value (0 by default).",
		Signatures:  financial("RATE", annuity.rate, terms, payment, present, future),
		Examples:    []expr.Example{{Expr: "ROUND(RATE(360, -1199.10, 200000), 6)", Want: "0.005"}},
		Unconfirmed: "If several rates fit, it returns the one nearest to 0. If no rate fits, that is a row error.",
	},
}

// quantity is one of the five numbers of an annuity. Each function finds one from the others.
type quantity int

const (
	rate quantity = iota
	terms
	payment
	present
	future
)

var quantityNames = [...]string{rate: "rate", terms: "terms", payment: "payment", present: "present", future: "future"}

// annuity is a series of equal payments, in which present × growth + payment × accrual + future = 0.
type annuity struct {
	given   [len(quantityNames)]float64
	atStart bool
}

// financial declares a function of four quantities, the last of them optional.
func financial(name string, solve func(annuity) float64, quantities ...quantity) []expr.Signature {
	params := make([]expr.Param, len(quantities))
	for i, q := range quantities {
		params[i] = expr.Of(model.Double, quantityNames[q])
	}
	params[len(params)-1] = params[len(params)-1].Optional()
	return expr.Takes(expr.Strict(model.Double, func(out *value.Column, args []*value.Column, row int) error {
		a := annuity{atStart: isSet(args, len(quantities), row)}
		for i, q := range quantities[:min(len(args), len(quantities))] {
			a.given[q] = args[i].Float(row)
			if q == terms && a.given[q] <= 0 {
				return fmt.Errorf("the terms of %s must be above 0, but are %s", name, args[i].Format(row))
			}
		}
		return expr.SetResult(name, out, args, row, solve(a))
	}), append(params, expr.Condition("atStart").Optional())...)
}

// timing is what a payment is worth at the end of its period.
func (a annuity) timing() float64 {
	if a.atStart {
		return 1 + a.given[rate]
	}
	return 1
}

// after returns what 1 grows to in some periods, and what a payment of 1 in each adds up to.
// Negative periods discount instead, and give a negative accrual.
func (a annuity) after(periods float64) (growth, accrual float64) {
	if a.given[rate] == 0 {
		return 1, periods
	}
	exponent := periods * math.Log1p(a.given[rate])
	return math.Exp(exponent), math.Expm1(exponent) / a.given[rate] * a.timing()
}

func (a annuity) future() float64 {
	growth, accrual := a.after(a.given[terms])
	return -(a.given[present]*growth + a.given[payment]*accrual)
}

func (a annuity) present() float64 {
	discount, accrual := a.after(-a.given[terms])
	return a.given[payment]*accrual - a.given[future]*discount
}

func (a annuity) payment() float64 {
	discount, accrual := a.after(-a.given[terms])
	return (a.given[present] + a.given[future]*discount) / accrual
}

func (a annuity) terms() float64 {
	if a.given[rate] == 0 {
		return -(a.given[present] + a.given[future]) / a.given[payment]
	}
	perpetuity := a.given[payment] * a.timing() / a.given[rate]
	return math.Log((perpetuity-a.given[future])/(perpetuity+a.given[present])) / math.Log1p(a.given[rate])
}

// surplus is 0 at the rate that solves the annuity. It is measured at whichever end cannot overflow.
func (a annuity) surplus(at float64) float64 {
	a.given[rate] = at
	if at < 0 {
		return a.given[future] - a.future()
	}
	return a.given[present] - a.present()
}

// rate searches outwards from 0 for a change of sign, then halves that interval.
// Unlike Newton's method it cannot diverge.
func (a annuity) rate() float64 {
	const firstStep, widening, lastStep, halvings = 1e-4, 1.25, 25, 100
	atZero := a.surplus(0)
	if atZero == 0 {
		return 0
	}
	crosses := func(at float64) bool { return a.surplus(at)*math.Copysign(1, atZero) < 0 }
	for step := firstStep; step < lastStep; step *= widening {
		for _, far := range [...]float64{math.Expm1(step), math.Expm1(-step)} {
			if !crosses(far) {
				continue
			}
			near := 0.0
			for range halvings {
				if middle := (near + far) / 2; crosses(middle) {
					far = middle
				} else {
					near = middle
				}
			}
			return near
		}
	}
	return math.NaN()
}
