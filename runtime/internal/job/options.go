package job

import (
	"cmp"
	"context"
	"path/filepath"
	"time"

	"mapwright/model"
	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

// Options say where a mapping's data is. The zero value uses the mapping as it is, in the working folder.
type Options struct {
	// Path is the mapping's own file, which no output may replace. Relative paths start in its folder.
	Path string
	// Dir, if set, is where relative paths start instead.
	Dir string
	// OutDir, if set, takes the targets with relative paths, and the rejects file. It makes the run a trial, which
	// saves its state there too, unless a target writes to a server or an absolute path.
	OutDir string
	// Sources and Targets give nodes other files, by node name, also in place of a database.
	// These paths start in the working folder.
	Sources, Targets map[string]string
	// Tables, if set, is a folder of data files that stands in for every database that is not a SQLite file.
	// No server is then contacted. A relative path starts in the working folder.
	Tables string
	// Parameters has values for the mapping's parameters, written as a file would have them.
	Parameters map[string]string
	// ParameterFile is a PowerCenter parameter file, for the parameters that Parameters leaves out.
	// ParameterSection names the heading in it that applies, where the mapping's name does not tell.
	ParameterFile, ParameterSection string
	// Clock, if set, is the time throughout the run, for expressions and for SQL over local tables.
	Clock time.Time
	// Commands says whether shell commands are run or skipped. By default, a run that has any is refused.
	Commands CommandPolicy
	// Memory is the most bytes of rows to hold. The rest go to files in TempDir. Zero means [DefaultMemory].
	Memory int64
	// TempDir, if set, takes the temporary files in place of the system's folder.
	TempDir string
	// Spark, if set, has a run compute its nodes on a cluster. Previews, tests and comparisons ignore it.
	Spark *SparkOptions
	// Session is set by a workflow for one use of the mapping.
	Session *Session
	// Watch is set by a comparison of runs. The run's random values are then the same each time.
	Watch Watcher
}

// SparkOptions say how to run on Spark.
type SparkOptions struct {
	// Master is the --master of spark-submit, and Arguments are further options for it.
	Master    string
	Arguments []string
	// Dir, if set, is a folder that all the machines share, for the run's working files. By default those are beside
	// the first target, and only their owner can read them.
	Dir string
	// Program, if set, is the executable that Spark runs. By default it is a static build of the same version, from
	// beside this program or from the PATH.
	Program string
	// PartBytes, if set, is how much of a source makes one partition.
	PartBytes int64
	// WritesParts makes each target's file a folder with one part from each partition.
	WritesParts bool
	// Log, if set, is a file to which all that spark-submit prints is added.
	Log string
}

// Watcher is called before a run moves any rows. It returns the function that gets the rows of each target.
type Watcher func(*Job) func(target *model.Vertex, batch *value.Batch)

// DefaultMemory is the limit on the rows that a run or a preview holds, unless its options give another.
const DefaultMemory = 1 << 30

// NewBudget returns the memory budget of a run or a preview, which the caller must close.
func NewBudget(ctx context.Context, o Options) *rowstore.Budget {
	return rowstore.NewBudget(ctx, cmp.Or(o.Memory, DefaultMemory), o.TempDir)
}

func (o Options) inDir() string { return cmp.Or(o.Dir, filepath.Dir(o.Path)) }

func (o Options) outDir() string { return cmp.Or(o.OutDir, o.inDir()) }
