package xlsx

// What the tests outside the package need.
var (
	AddPart         = addPart
	ErrMergedNumber = errMergedNumber
	OpenParts       = openParts
	ReadBook        = readBook
	SheetName       = sheetName
	StartWriter     = startWriter
)

const (
	CompoundFileMark = compoundFileMark
	FirstSheet       = firstSheet
	MaxPartBytes     = maxPartBytes
)

type XMLTag = xmlTag

func (p zipParts) EachTag(key string, visit func(XMLTag)) error { return p.eachTag(key, visit) }

func (b *book) HasSheet(name string) bool {
	_, found := b.find(name)
	return found
}
