package exchange

import (
	"bytes"
	"math/rand/v2"
	"slices"

	"mapwright/runtime/internal/transform"
	"mapwright/runtime/internal/value"
)

// Counter is a sink that counts its rows.
type Counter struct{ Rows int64 }

// Push implements [transform.Operator].
func (c *Counter) Push(batch *value.Batch, out transform.Output) error { return c.Prepare(batch)(out) }

// Prepare implements [transform.Preparer].
func (c *Counter) Prepare(batch *value.Batch) func(transform.Output) error {
	return func(transform.Output) error {
		c.Rows += int64(len(batch.Selection))
		return nil
	}
}

// Flush implements [transform.Operator].
func (*Counter) Flush(transform.Output) error { return nil }

// Sample is some keys, each of which stands for so many rows.
type Sample struct {
	Keys   [][]byte
	Weight int64
}

// Sampler is a sink that keeps an even sample of its rows' keys. The same rows give the same sample.
type Sampler struct {
	Sample
	key    value.Key
	random *rand.Rand
	// skip counts the rows until the next that is taken.
	skip int
}

// A sample has up to maxSampleKeys keys. The start of a long key is as good a limit as all of it.
const maxSampleKeys, maxSampleKeyBytes = 256, 256

// NewSampler returns a sampler that has seen no rows.
func NewSampler(key value.Key) *Sampler {
	return &Sampler{Sample: Sample{Weight: 1}, key: key, random: rand.New(rand.NewPCG(1, 2))}
}

// Push implements [transform.Operator].
func (s *Sampler) Push(batch *value.Batch, out transform.Output) error { return s.Prepare(batch)(out) }

// Prepare implements [transform.Preparer].
func (s *Sampler) Prepare(batch *value.Batch) func(transform.Output) error {
	return func(transform.Output) error {
		// The steps vary, so that they follow no pattern in the rows.
		for ; s.skip < len(batch.Selection); s.skip += 1 + s.random.IntN(int(2*s.Weight-1)) {
			key := s.key.Append(nil, batch.Columns, batch.Selection[s.skip])
			s.Keys = append(s.Keys, slices.Clone(key[:min(len(key), maxSampleKeyBytes)]))
			if len(s.Keys) == maxSampleKeys {
				s.halve()
			}
		}
		s.skip -= len(batch.Selection)
		return nil
	}
}

func (s *Sampler) halve() {
	for i := range len(s.Keys) / 2 {
		s.Keys[i] = s.Keys[2*i]
	}
	s.Keys, s.Weight = s.Keys[:len(s.Keys)/2], 2*s.Weight
}

// Flush implements [transform.Operator].
func (*Sampler) Flush(transform.Output) error { return nil }

// Limits returns those for [ByRange] that give each of so many partitions about as many rows.
func Limits(samples []Sample, partitions int) (limits [][]byte) {
	type weightedKey struct {
		key    []byte
		weight int64
	}
	var keys []weightedKey
	var total, passed int64
	for _, sample := range samples {
		for _, key := range sample.Keys {
			keys, total = append(keys, weightedKey{key, sample.Weight}), total+sample.Weight
		}
	}
	slices.SortStableFunc(keys, func(a, b weightedKey) int { return bytes.Compare(a.key, b.key) })
	for _, each := range keys {
		passed += each.weight
		for len(limits) < partitions-1 && passed*int64(partitions) >= total*int64(len(limits)+1) {
			limits = append(limits, each.key)
		}
	}
	return limits
}
