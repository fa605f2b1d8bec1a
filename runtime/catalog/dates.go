package catalog

import "mapwright/runtime/internal/connect/guess"

// DateReading is one way to read some texts as dates: their type, their formats, and the texts that are in none.
type DateReading = guess.DateReading

// DateReadings proposes the date formats of some texts. There is no reading if none of them is a date. There are
// several if the texts do not show the order of day and month, and the user must then choose. The day comes first in
// the first.
func DateReadings(texts []string) []DateReading { return guess.DateReadings(texts) }
