package canvas

import (
	"strings"

	"fyne.io/fyne/v2"
)

// textStyles lists the fonts and widths to try, each with a rating of how easy it is to read.
func textStyles(yield func(s iconStyle, rating float32) bool) {
	for larger, rating := range []float32{0, 0.1, 0.16} {
		size := float32(smallestText + larger)
		s := iconStyle{name: font{size + 1, true}, text: font{size: size}}
		for _, ems := range []float32{8, 9.5, 11, 12.5, 14.5, 17, 20, 24, 29} {
			s.width = ems * size
			if !yield(s, rating) {
				return
			}
		}
	}
}

// chooseStyle returns the style that tells most and still fits. If none fits, it returns the one that comes nearest.
func chooseStyle(f *flow, room fyne.Size, badges bool) (best iconStyle) {
	const bandCost, nameBreakCost, lineCost, cardBonus, overflowCost = 0.05, 0.08, 0.014, 0.03, 10
	bestScore, texts := float32(-1e9), make([]iconText, len(f.vertices))
	for s, rating := range textStyles {
		var nameBreaks float32
		for i, v := range f.vertices {
			texts[i] = s.wrap(v.box)
			nameBreaks += brokenness(texts[i].name)
		}
		s.badges = badges
		for _, s.onCard = range []bool{true, false} {
			for _, s.lines = range []int{0, 1, 2, 3, 4, 6, 8, 11, 15, maxSummaryLines} {
				if s.isCramped() {
					break
				}
				told := -nameBreakCost * nameBreaks
				for i, v := range f.vertices {
					measured, e := s.measure(texts[i])
					v.size = measured.size
					told += e.coverage - lineCost*float32(e.lines)
				}
				bands, size := f.intoBands(room.Width)
				score := rating + told/float32(len(texts)) - bandCost*float32(len(bands)-1)
				if s.onCard {
					score += cardBonus
				}
				overflow := max(size.Height/max(room.Height, 1), size.Width/max(room.Width, 1)) - 1
				if overflow > 0 {
					score -= overflowCost * (1 + overflow)
				}
				if score > bestScore {
					best, bestScore = s, score
				}
				if overflow > 0 {
					break // More lines need more room.
				}
			}
		}
	}
	return best
}

// brokenness counts the line breaks in a name. One in the middle of a word counts for more.
func brokenness(lines []string) (count float32) {
	for _, line := range lines[:max(0, len(lines)-1)] {
		count++
		if !strings.HasSuffix(line, "_") {
			count += 2
		}
	}
	return count
}

// isCramped reports whether a summary would be a tall strip with only a word or two in each line.
func (s iconStyle) isCramped() bool {
	const fewLines, leastEms = 4, 11
	return s.lines > fewLines && s.width < leastEms*s.text.size
}
