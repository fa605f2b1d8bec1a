package expr

import (
	"cmp"
	"slices"
	"strings"

	"mapwright/model/lazyregexp"
	"mapwright/model/syntax"
)

// Recipe is what to write for a purpose.
type Recipe struct {
	// Purposes are the ways in which people may ask for it. The first is its title.
	Purposes []string
	// Call has lower-case names, such as text, where the user's own values go.
	Call string
}

// For declares a [Recipe] whose purposes have commas between them.
func For(purposes, call string) Recipe { return Recipe{strings.Split(purposes, ", "), call} }

// Match is one result of [Language.Search]: a function, a recipe, or the advice for another tool's name.
type Match struct {
	Title string
	// Call is what to write. It is empty for a plain function, and for advice that has no equivalent.
	Call   string
	Advice string
	// Function is the function itself, or the first one in Call, or nil. Group is its heading in the reference.
	Function *Function
	Group    string

	closeness closeness
}

// closeness orders the matches, from the best.
type closeness uint8

const (
	sameName closeness = iota
	nameStarts
	samePurpose
	hasPurpose
	nameContains
	otherNameStarts
	described
)

// Search finds functions by their names, by other tools' names for them, by purpose and by their descriptions.
// An empty query lists every function.
func (l *Language) Search(query string) []Match {
	query = syntax.Fold(strings.Trim(query, " ()"))
	matches := l.searchFunctions(query)
	if query != "" {
		matches = slices.Concat(matches, l.searchOtherNames(query), l.searchRecipes(query))
	}
	slices.SortStableFunc(matches, func(a, b Match) int {
		if a.closeness == nameStarts && b.closeness == nameStarts {
			return strings.Compare(a.Title, b.Title)
		}
		return cmp.Compare(a.closeness, b.closeness)
	})
	// Several names and purposes may lead to one call.
	seen := map[string]bool{}
	return slices.DeleteFunc(matches, func(match Match) bool {
		repeated := match.Call != "" && seen[match.Call]
		seen[match.Call] = true
		return repeated
	})
}

func (l *Language) searchFunctions(query string) (matches []Match) {
	for _, group := range l.Groups {
		for _, function := range group.Functions {
			match := Match{Title: function.Name, Function: function, Group: group.Title}
			name := syntax.Fold(function.Name)
			about := syntax.Fold(name + " " + group.Title + " " + function.Summary)
			isMissing := func(word string) bool { return !strings.Contains(about, word) }
			switch {
			case name == query:
				match.closeness = sameName
			case strings.HasPrefix(name, query):
				match.closeness = nameStarts
			case strings.Contains(name, query):
				match.closeness = nameContains
			case !slices.ContainsFunc(strings.Fields(query), isMissing):
				match.closeness = described
			default:
				continue
			}
			matches = append(matches, match)
		}
	}
	return matches
}

func (l *Language) searchOtherNames(query string) (matches []Match) {
	for _, unsupported := range l.Unsupported {
		for _, name := range unsupported.Names {
			if !strings.HasPrefix(syntax.Fold(name), query) {
				continue
			}
			match := l.matchOf(name, l.equivalentIn(unsupported.Advice), otherNameStarts)
			match.Advice = name + " " + unsupported.Advice + "."
			if syntax.Fold(name) == query {
				match.closeness = sameName
			}
			if match.Call != "" || match.closeness == sameName {
				matches = append(matches, match)
			}
		}
	}
	return matches
}

func (l *Language) searchRecipes(query string) (matches []Match) {
	for _, recipe := range l.Recipes {
		switch {
		case slices.Contains(recipe.Purposes, query):
			matches = append(matches, l.matchOf(query, recipe.Call, samePurpose))
		case slices.ContainsFunc(recipe.Purposes, func(purpose string) bool { return hasWords(purpose, query) }):
			matches = append(matches, l.matchOf(recipe.Purposes[0], recipe.Call, hasPurpose))
		}
	}
	return matches
}

var fillers = []string{"a", "an", "the", "to", "of", "from", "in", "into", "get", "how"}

// hasWords reports whether each word of a query starts a word of a purpose. Plurals and small words do not count.
func hasWords(purpose, query string) bool {
	words := slices.DeleteFunc(strings.Fields(query), func(word string) bool { return slices.Contains(fillers, word) })
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool {
		return !strings.Contains(" "+purpose, " "+cmp.Or(strings.TrimSuffix(word, "s"), word))
	})
}

func (l *Language) matchOf(title, call string, closeness closeness) Match {
	match := Match{Title: title, Call: call, closeness: closeness}
	tokens := syntax.Scan(call, l.Dialect)
	for i := 0; i+1 < len(tokens) && match.Function == nil; i++ {
		for _, group := range l.Groups {
			if function := find(group.Functions, tokens[i].Text); function != nil && tokens[i+1].Text == "(" {
				match.Function, match.Group = function, group.Title
			}
		}
	}
	return match
}

var clauseEnd = lazyregexp.New(`, | or | for | where |$`)

// equivalentIn returns the first expression that some advice says to write, or "" if the advice is only words.
func (l *Language) equivalentIn(advice string) string {
	_, rest, _ := strings.Cut(advice, ": write ")
	for _, end := range clauseEnd().FindAllStringIndex(rest, -1) {
		tree, err := syntax.Parse(rest[:end[0]], l.Dialect)
		if tree == nil || err != nil {
			continue
		}
		if name, isName := tree.(*syntax.Name); isName && l.Constant(name.Word.Text) == nil {
			return ""
		}
		return rest[:end[0]]
	}
	return ""
}

// Blanks returns each place in a [Match.Call] of the name that stands for the main value, such as text or date.
func (l *Language) Blanks(call string) (spans []syntax.Span) {
	tree, _ := syntax.Parse(call, l.Dialect)
	var names []syntax.Token
	syntax.Walk(tree, func(e syntax.Expr) {
		if name, ok := e.(*syntax.Name); ok && l.Constant(name.Word.Text) == nil {
			names = append(names, name.Word)
		}
	})
	// A call may start with a lesser argument, as Convert(from, to, text) does.
	main := max(slices.IndexFunc(names, func(name syntax.Token) bool { return name.Text == "text" }), 0)
	for _, name := range names {
		if name.Text == names[main].Text {
			spans = append(spans, name.Span)
		}
	}
	return spans
}
