package model_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

func TestParseType(t *testing.T) {
	for text, want := range map[string]model.Type{
		"string":              {},
		"string(20)":          {Length: 20},
		"BigInt":              {Base: model.Bigint},
		"decimal":             {Base: model.Decimal},
		"decimal(5)":          {Base: model.Decimal, Precision: 5},
		"decimal ( 38 , 38 )": {Base: model.Decimal, Precision: 38, Scale: 38},
		"datetime":            {Base: model.Datetime},
	} {
		assert.Equal(t, want, typeNamed(text), text)
		assert.Equal(t, want, typeNamed(want.String()), text)
	}
}

func TestParseTypeSaysWhatIsWrong(t *testing.T) {
	for want, texts := range map[string][]string{
		"use string, string(n), integer": {
			"", "text", "NULL", "string(", "string(-1)", "string(99999999999999999999)"},
		"a string takes one length of at least 1": {"string(0)", "string(5,2)"},
		"integer takes no size":                   {"integer(10)"},
		"a decimal has 1 to 38 digits":            {"decimal(0)", "decimal(39)", "decimal(2,3)"},
	} {
		for _, text := range texts {
			_, err := model.ParseType(text)
			assert.ErrorContains(t, err, want, text)
		}
	}
}

func TestWhichBasesConvert(t *testing.T) {
	const all, numbers = "string integer bigint decimal double date time datetime",
		"string integer bigint decimal double"
	for from, want := range map[model.Base]string{
		model.Null: all, model.String: all,
		model.Integer: numbers, model.Bigint: numbers, model.Decimal: numbers, model.Double: numbers,
		model.Date: "string date datetime", model.Time: "string time", model.Datetime: "string date time datetime",
	} {
		var got []string
		for _, to := range model.PortBases() {
			if from.ConvertsTo(to) {
				got = append(got, to.String())
			}
		}
		assert.Equal(t, want, strings.Join(got, " "), from)
	}
}

func TestEffectiveFormat(t *testing.T) {
	for file, want := range map[model.File]model.FileFormat{
		{Path: "a.txt"}:  model.Delimited,
		{Path: "a.XLSX"}: model.Workbook,
		{Path: "a.xlsx", Format: model.Delimited}: model.Delimited,
	} {
		assert.Equal(t, want, file.EffectiveFormat(), file)
	}
}
