package connect

// NewPartWriter is [NewWriter] for a later part of a file that several targets write. It continues the existing
// content as appending does, but a text file's part has its own header if its settings say so.
func NewPartWriter(out Output) (Writer, error) {
	out.File.IsLaterPart, out.File.Append = true, formatOf(out.File).isText
	return NewWriter(out)
}
