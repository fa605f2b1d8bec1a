package rowstore

func (b *Budget) Used() int64 { return b.used }

func (b *Budget) OpenFiles() int { return len(b.files) }

// Peak returns the most bytes that were held at once. It passes the limit by the charge that caused a spill.
func (b *Budget) Peak() int64 { return b.peak }
