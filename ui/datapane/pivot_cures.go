package datapane

import (
	"mapwright/model"
	"mapwright/runtime"
	"mapwright/ui/form"
)

// pivotCures offers columns for the values whose rows fail at a place in a pivot. It is nil for other failures.
func pivotCures(v *model.Vertex, place model.Place, result *runtime.NodePreview) []model.Cure {
	pivot, isPivot := v.Settings.(*model.Pivot)
	if !isPivot || pivot.Other != "" {
		return nil
	}
	from, found := v.InputPin(pivot.ColumnsFrom)
	values, _ := result.NewValues(pivot)
	if !found || len(values) == 0 || place != v.Pins[from].Port.At(model.FieldName) {
		return nil
	}
	return []model.Cure{
		{Label: "add " + form.Plural(len(values), "column"), Edit: model.AddPivotColumns(v.ID, values)},
		{Label: "add a column for other values", Edit: model.SetPivotOther(v.ID, true)},
	}
}
