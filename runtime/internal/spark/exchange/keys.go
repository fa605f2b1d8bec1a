package exchange

import "math/bits"

// ShuffleKeys returns, for each of so many partitions, a number that Spark's shuffle sends to just that partition.
//
// Before version 4.1 a data frame can be partitioned only by a hash. With other numbers the results would be the
// same, but some tasks would get several partitions and others none.
func ShuffleKeys(partitions int) []int32 {
	keys := make([]int32, partitions)
	for key, left := int32(1), partitions; left > 0; key++ {
		if at := (int(sparkHash(key))%partitions + partitions) % partitions; keys[at] == 0 {
			keys[at], left = key, left-1
		}
	}
	return keys
}

// sparkHash is Spark's hash of an int: the 32-bit MurmurHash3 of its four bytes, with the seed 42.
func sparkHash(key int32) int32 {
	const seed, length = 42, 4
	hash := seed ^ bits.RotateLeft32(uint32(key)*0xcc9e2d51, 15)*0x1b873593
	hash = (bits.RotateLeft32(hash, 13)*5 + 0xe6546b64) ^ length
	hash = (hash ^ hash>>16) * 0x85ebca6b
	hash = (hash ^ hash>>13) * 0xc2b2ae35
	return int32(hash ^ hash>>16)
}
