package shell

import (
	"strings"

	"mapwright/model/lazyregexp"
	"mapwright/model/mention"
)

var leadingCd = lazyregexp.New(`^\s*cd\s+(?:/d\s+)?((?:"[^"]*"|'[^']*'|[^\s;&|"'])+)\s*[;&\n]`)

// Folder returns the DIR of a line that starts with cd DIR, or else nothing.
func Folder(line string, lookup Lookup) (string, error) {
	found := leadingCd().FindStringSubmatch(line)
	if found == nil {
		return "", nil
	}
	pieces, err := mention.Split(found[1], lookup)
	for i, piece := range pieces {
		if !piece.IsValue() {
			pieces[i].Text = strings.NewReplacer(`"`, "", "'", "").Replace(piece.Text)
		}
	}
	return mention.Join(pieces), err
}
