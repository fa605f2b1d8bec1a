package parquet

import "mapwright/runtime/internal/connect"

// split cuts a file between its row groups.
func split(in *connect.Input, partBytes int64) (parts []connect.Part, err error) {
	table, err := openTable(in)
	if err != nil {
		return nil, err
	}
	partRows := float64(table.Rows()) * float64(partBytes) / float64(table.size)
	var end int64
	for _, rows := range table.GroupRows() {
		if parts == nil || rows > 0 && float64(end-parts[len(parts)-1].Start) >= partRows {
			parts = append(parts, connect.Part{Start: end, IsFirst: parts == nil})
		}
		end += rows
		parts[len(parts)-1].End, parts[len(parts)-1].IsLast = end, end == table.Rows()
	}
	return parts, nil
}
