package form

// FollowResults has the form call follow at each SyncResults.
func (f *Form[T]) FollowResults(follow func()) { f.resultFollowers = append(f.resultFollowers, follow) }
