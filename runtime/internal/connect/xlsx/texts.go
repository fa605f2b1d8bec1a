package xlsx

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"
)

// usedTexts finds which of a workbook's shared texts its cells refer to.
type usedTexts struct {
	isUsed []bool
	// most is more than the number of texts, and isShared says that the current cell refers to one.
	most     int
	isShared bool
}

func (b *book) newUsedTexts() *usedTexts {
	part := b.parts[partKey(targetOf(b.links, "sharedStrings"))]
	if part == nil {
		return &usedTexts{}
	}
	return &usedTexts{most: int(min(part.UncompressedSize64, maxSheetBytes) / uint64(len("<si/>")))}
}

// visit takes each opening tag among a sheet's cells.
func (u *usedTexts) visit(name []byte, tag xmlTag) {
	switch {
	case string(name) == "c":
		u.isShared = bytes.Contains(tag, []byte(`"s"`)) || bytes.Contains(tag, []byte(`'s'`))
	case string(name) == "v" && u.isShared:
		if at, err := strconv.Atoi(strings.TrimSpace(tag.text())); err == nil && at >= 0 && at < u.most {
			u.isUsed = append(u.isUsed, make([]bool, max(0, at+1-len(u.isUsed)))...)
			u.isUsed[at] = true
		}
	}
}

// copyUsed copies the shared texts with the unused ones emptied, so that the replaced rows do not stay in the file.
// None is removed, because cells refer to them by their place.
func (u *usedTexts) copyUsed(to io.Writer, parts zipParts, part string) error {
	buffered, at, isSkipping := bufio.NewWriter(to), -1, false
	err := parts.eachTag(part, func(tag xmlTag) {
		name, isClosing := tag.name()
		if string(name) == "si" && isClosing {
			isSkipping = false
		} else if string(name) == "si" {
			at++
			isSkipping = (at >= len(u.isUsed) || !u.isUsed[at]) && !tag.isEmptyElement()
		}
		if !isSkipping || string(name) == "si" {
			_, _ = buffered.Write(tag) // Flush returns the error.
		}
		if isSkipping && string(name) == "si" {
			prefix, _, _ := bytes.Cut(tag, name)
			_, _ = buffered.WriteString(string(prefix) + "t/>")
		}
	})
	return errors.Join(err, buffered.Flush())
}
