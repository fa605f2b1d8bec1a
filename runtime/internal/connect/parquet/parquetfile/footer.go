package parquetfile

import "github.com/parquet-go/parquet-go/format"

// fileFooter has the fields of the format's FileMetaData that a reader needs. The library's own structures demand a
// value for every key of the metadata, where the format does not.
type fileFooter struct {
	Schema              []format.SchemaElement     `thrift:"2,required"`
	NumRows             int64                      `thrift:"3,required"`
	RowGroups           []rowGroup                 `thrift:"4,required"`
	EncryptionAlgorithm format.EncryptionAlgorithm `thrift:"8,optional"`
}

type rowGroup struct {
	Columns []columnChunk `thrift:"1,required"`
	NumRows int64         `thrift:"3,required"`
}

type columnChunk struct {
	FilePath string        `thrift:"1,optional"`
	MetaData chunkMetadata `thrift:"3,optional"`
}

type chunkMetadata struct {
	Type                 format.Type             `thrift:"1,required"`
	Codec                format.CompressionCodec `thrift:"4,required"`
	NumValues            int64                   `thrift:"5,required"`
	TotalCompressedSize  int64                   `thrift:"7,required"`
	DataPageOffset       int64                   `thrift:"9,required"`
	DictionaryPageOffset int64                   `thrift:"11,optional"`
}
