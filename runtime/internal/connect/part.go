package connect

// Part is some of a file's rows, which can be read without those before them.
type Part struct {
	// Start and End are offsets in a text file, and numbers of rows from 0 in another.
	Start, End int64
	// Line is the number of the first line of a text file's part. A record may have several lines, so only a
	// [Measure] of the part before tells this, and where exactly the part starts.
	Line int64
	// IsText, IsFirst and IsLast say what kind of file it is in, and where.
	IsText, IsFirst, IsLast bool
	// Measured, if set, has the reader only find out where the part's last whole record ends.
	Measured *Measure
}

// Measure is the whole records of a part of a text file.
type Measure struct {
	// End is the offset after the last, and Lines the number of their lines.
	End, Lines int64
}
