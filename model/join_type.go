package model

// KeepsUnmatched reports whether the master's rows without a match are kept, and then the same for the detail.
func (j JoinType) KeepsUnmatched() [2]bool {
	return [2]bool{j == DetailOuterJoin || j == FullOuterJoin, j == MasterOuterJoin || j == FullOuterJoin}
}

// JoinKeeping is the reverse of [JoinType.KeepsUnmatched].
func JoinKeeping(unmatched [2]bool) JoinType {
	join := NormalJoin
	for join.KeepsUnmatched() != unmatched {
		join++
	}
	return join
}
