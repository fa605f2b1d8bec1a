package madeup

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"mapwright/model/lazyregexp"
	"mapwright/runtime/internal/madeup/solve"
)

// series gives the value of each row, counted from 0.
type series func(n int) solve.Value

// meaning is the values of the columns whose names have one of some words.
type meaning struct {
	words []string
	// series are tried in turn, until one fits the column.
	series []series
}

func means(words string, values ...series) meaning { return meaning{strings.Fields(words), values} }

func texts(list ...string) series {
	return func(n int) solve.Value { return solve.Text(list[n%len(list)]) }
}

func numbered(format string) series {
	return func(n int) solve.Value { return solve.Text(fmt.Sprintf(format, n+1)) }
}

func counting(start, step float64) series {
	return func(n int) solve.Value { return solve.Number(start + step*float64(n)) }
}

func monthly(year, day int) series {
	return func(n int) solve.Value {
		return solve.Moment(time.Date(year, time.Month(n+1), day, 0, 0, 0, 0, time.UTC))
	}
}

// years has the same one for all the rows that a table starts with.
func years(n int) solve.Value { return solve.Number(float64(solve.UsualYear + n/UsualRows)) }

func monthEnds(n int) solve.Value { return monthly(solve.UsualYear, 0)(n + 1) }

func compactDates(n int) solve.Value {
	return solve.Text(monthly(solve.UsualYear, 15)(n).Time().Format("20060102"))
}

var (
	// The last word of a name that has a meaning decides, as in CITY_CODE.
	meanings = []meaning{
		means("flag flg ind indicator yn", texts("Y", "N")),
		means("date dte dt effdt dob", monthly(solve.UsualYear, 15), compactDates),
		means("year yr", years, counting(24, 1)),
		means("century", counting(20, 0)),
		means("month mm day dd", numbered("%02d")),
		means("amount amt price cost salary balance bal", counting(12.5, 12.5), counting(10, 10)),
		means("hours hrs", counting(8, 8)),
		means("id key no num nbr number seq count cnt qty quantity", counting(1, 1)),
		means("ssn pseudossn", numbered("900%06d")), // No real number starts with 900.
		means("zip postal postcode", numbered("100%02d")),
		means("phone tel fax mobile", numbered("555-01%02d")),
		means("email mail", numbered("user%d@example.com")),
		means("address addr street", numbered("%d Main Street")),
		means("city town", texts("Lisbon", "Osaka", "Denver", "Nairobi", "Lima")),
		means("state", texts("CO", "NY", "TX", "CA", "WA")),
		means("country", texts("Portugal", "Japan", "Canada", "Kenya", "Peru"), texts("PT", "JP", "CA", "KE", "PE")),
		means("region", texts("North", "South", "East", "West", "Central")),
		means("currency ccy", texts("USD", "EUR", "JPY", "GBP", "CAD")),
		means("sex gender", texts("F", "M")),
		means("code cd type", numbered("A%d")),
		means("firstname forename", texts("Ana", "Ben", "Chen", "Dara", "Emil")),
		means("lastname surname", texts("Silva", "Okafor", "Tanaka", "Novak", "Meyer")),
		means("personname fullname", texts("Ana Silva", "Ben Okafor", "Chen Tanaka", "Dara Novak", "Emil Meyer")),
		means("name", texts("Alder", "Birch", "Cedar", "Maple", "Willow")),
		means("filename", numbered("file%d.dat")),
		means("status", texts("ACTIVE", "CLOSED"), texts("A", "C")),
		means("desc description text comment remark message"),
		means("dir directory folder", texts(".")),
	}
	// wordPattern finds the words of PAY_DATE and of PayDate.
	wordPattern = lazyregexp.New(`\p{Lu}?\p{Ll}+|\p{Lu}+`)
	// pairs joins the words that have a meaning together.
	pairs = strings.NewReplacer("first name", "firstname", "last name", "lastname", "full name", "fullname",
		"file name", "filename", "city name", "city", "country name", "country", "region name", "region",
		"customer name", "personname", "cust name", "personname", "employee name", "personname",
		"emp name", "personname", "contact name", "personname")
)

func wordsOf(name string) []string {
	words := strings.ToLower(strings.Join(wordPattern().FindAllString(name, -1), " "))
	return strings.Fields(pairs.Replace(words))
}

// usualValues returns values that fit the column, and its name if that says something.
func (c column) usualValues() series {
	words := wordsOf(c.name)
	if c.Kind == solve.MomentKind {
		return c.usualMoments(words)
	}
	var candidates []series
	for _, word := range slices.Backward(words) {
		i := slices.IndexFunc(meanings, func(m meaning) bool { return slices.Contains(m.words, word) })
		if i >= 0 {
			candidates = meanings[i].series
			break
		}
	}
	if c.Kind == solve.NumberKind {
		candidates = slices.Concat(candidates, c.plainNumbers())
	}
	for _, candidate := range candidates {
		if c.admits(candidate) {
			return candidate
		}
	}
	return c.plainText
}

// admits reports whether the column can hold the values that a table starts with.
func (c column) admits(values series) bool {
	return !slices.ContainsFunc(indexes(UsualRows), func(n int) bool {
		_, fits := c.Admit(values(n))
		return !fits
	})
}

// plainNumbers are small and never 0, so that they fit wherever they go and can be divided by.
func (c column) plainNumbers() []series {
	flags := func(n int) solve.Value { return solve.Number(float64((n + 1) % 2)) }
	plain := []series{counting(1, 1), counting(0.1, 0.1), flags, counting(0, 0)}
	if c.Scale > 0 && c.Limit > 0 {
		return append([]series{counting(1.5, 1)}, plain...)
	}
	return plain
}

func (c column) plainText(n int) solve.Value {
	name, number := []rune(c.name), strconv.Itoa(n+1)
	room := cmp.Or(c.Length, len(name)+len(number)) - len(number)
	if room <= 0 {
		return solve.Text(string(rune('A' + n%26)))
	}
	return solve.Text(string(name[:min(len(name), room)]) + number)
}

func (c column) usualMoments(words []string) series {
	has := func(some ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(some, word) })
	}
	switch {
	case c.isTime:
		return func(n int) solve.Value { return solve.Moment(time.Date(0, 1, 1, 9+n%12, 30, 0, 0, time.UTC)) }
	case has("birth", "dob", "birthdate", "born"):
		return monthly(solve.UsualYear-40, 15)
	case has("start", "begin", "from"):
		return monthly(solve.UsualYear, 1)
	case has("end", "to", "until"):
		return monthEnds
	}
	return monthly(solve.UsualYear, 15)
}
