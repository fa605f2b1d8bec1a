package xlsx

// What the tests outside the package need.
var (
	AddPart         = addPart
	ErrMergedNumber = errMergedNumber
	OpenParts       = openParts
	ReadBook        = readBook
	SheetName       = sheetName
	StartWorkbook   = startWorkbook
)

const (
	CompoundFileMark = compoundFileMark
	FirstSheet       = firstSheet
	MaxPartBytes     = maxPartBytes
)

type XMLTag = xmlTag

func (p workbookParts) EachTag(key string, visit func(XMLTag)) error { return p.eachTag(key, visit) }

func (b *book) HasSheet(name string) bool {
	_, found := b.find(name)
	return found
}
