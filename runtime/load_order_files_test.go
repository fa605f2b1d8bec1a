package runtime_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"mapwright/model"
	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
)

// inStep gives a target a load order and a file.
func inStep(order int, target *mt.Node, name string, file model.File) *mt.Node {
	target.Settings = &model.Target{LoadOrder: order, File: file}
	return target.Named(name)
}

// laterSource reads a file that the test does not write.
func laterSource(ports, path string) *mt.Node {
	return mt.Source(ports, "").Named("LATER").At(path)
}

func TestTargetsWriteOneFilesPartsInLoadOrder(t *testing.T) {
	bare := model.File{Path: "out.txt", Header: model.NoHeader}
	job := mt.New(t, mt.Source("ID, ITEM", "1,pen 2,ink"),
		mt.Aggregator(mt.By(), "ID", "TAG = 'END'", "N integer = COUNT(*)", "TITLE = 'START'"),
		inStep(3, mt.Target("TAG, N"), "FOOT", bare),
		inStep(2, mt.Target("ID, ITEM").From("SRC"), "BODY", model.File{Path: "out.txt"}),
		inStep(2, mt.Target("ID, ITEM").From("SRC"), "AGAIN", model.File{Path: "out.txt", Append: true}),
		inStep(1, mt.Target("TITLE").From("AGG"), "HEAD", bare))
	const want = "START\nID,ITEM\n1,pen\n2,ink\n1,pen\n2,ink\nEND,2\n"
	job.Run()
	job.Memory = 1
	job.Run()
	assert.Equal(t, want, job.Files()["out.txt"], "the first part replaces the file")
	for name, node := range job.Preview(0) {
		assert.NoError(t, node.Err, name)
	}

	job.NodeNamed("HEAD").File().Append = true
	job.Run()
	assert.Equal(t, want+want, job.Files()["out.txt"])
}

func TestFilesThatTheDataNamesHavePartsToo(t *testing.T) {
	job := mt.New(t, mt.Source("K, N", "a,1 b,2 a,3"), mt.Aggregator(mt.By("K"), "K", "ROWS integer = COUNT(*)"),
		inStep(2, mt.Target("ROWS, FileName <- K"), "FOOT", model.File{Path: "x", Header: model.NoHeader}),
		inStep(1, mt.Target("N, FileName <- K").From("SRC"), "BODY", model.File{Path: "x"}))
	job.Run()
	assert.Equal(t, "N\n1\n3\n2\n", job.Files()["a"])
	assert.Equal(t, "N\n2\n1\n", job.Files()["b"])
}

func TestPartsThatCannotShareAFileAreRefused(t *testing.T) {
	for want, c := range map[string]struct {
		first, second model.File
		order         int
	}{
		"set load_order to different":  {model.File{Path: "out.csv"}, model.File{Path: "out.csv"}, 0},
		"json files cannot be written": {model.File{Path: "out.json"}, model.File{Path: "out.json"}, 1},
		"in another format":            {model.File{Path: "out"}, model.File{Path: "out", Format: model.JSONLines}, 1},
		"in another encoding":          {model.File{Path: "out"}, model.File{Path: "out", Encoding: "UTF-16"}, 1},
		`its sheet "sheet1"`: {model.File{Path: "out.xlsx"}, model.File{Path: "out.xlsx", Sheet: "sheet1"},
			1},
	} {
		job := mt.New(t, mt.Source("N", "1"), inStep(0, mt.Target("N"), "A", c.first),
			inStep(c.order, mt.Target("N").From("SRC"), "B", c.second))
		assert.ErrorContains(t, job.Failure(), want)
		assert.ErrorContains(t, job.Preview(0)["B"].Err, want)
	}
}

func TestTargetsWriteSheetsOfOneWorkbookAndKeepItsOthers(t *testing.T) {
	job := mt.New(t, mt.Source("ID, ITEM", "1,pen"),
		inStep(0, mt.Target("ITEM"), "ITEMS", model.File{Path: "out.xlsx", Sheet: "Items"}),
		inStep(0, mt.Target("ID").From("SRC"), "IDS", model.File{Path: "out.xlsx", Sheet: "Ids"}))
	old := excelize.NewFile()
	require.NoError(t, old.SetCellStr("Sheet1", "A1", "kept"))
	require.NoError(t, old.SaveAs(job.File("out.xlsx")))
	job.Run()
	job.Run()

	book, err := excelize.OpenFile(job.File("out.xlsx"))
	require.NoError(t, err)
	got := map[string][][]string{}
	for _, sheet := range book.GetSheetList() {
		got[sheet], err = book.GetRows(sheet)
		require.NoError(t, err)
	}
	assert.Equal(t, map[string][][]string{"Sheet1": {{"kept"}}, "Items": {{"ITEM"}, {"pen"}}, "Ids": {{"ID"}, {"1"}}},
		got)
}

func TestALaterSourceReadsWhatAnEarlierStepWrote(t *testing.T) {
	for name, c := range map[string]struct{ written, read, want string }{
		"a file":         {"mid.csv", "mid.csv", "1 2"},
		"another format": {"mid.parquet", "./mid.parquet", "1 2"},
		"a pattern":      {"days/2.csv", "days/*.csv", "0 1 2 3"},
	} {
		for _, trial := range []bool{false, true} {
			job := mt.New(t, mt.Source("N", "1 2"), inStep(1, mt.Target("N"), "MID", model.File{Path: c.written}),
				laterSource("N", c.read), inStep(2, mt.Target("N"), "END", model.File{Path: "out.csv"}))
			if !strings.Contains(c.read, "*") {
				require.NoError(t, os.Remove(job.File(c.read)))
			}
			job.Write("days/1.csv", "N\n0\n")
			job.Write("days/3.csv", "N\n3\n")
			preview := job.Preview(0)
			assert.NoError(t, preview["LATER"].Err, name)
			assert.NoError(t, preview["MID"].Err, name)
			assert.Contains(t, preview["END"].MissingRows, "LATER reads "+c.read+" after MID has written it", name)

			out := "out.csv"
			if trial {
				job.OutDir, out = job.File("trial"), filepath.Join("trial", out)
			}
			job.Run()
			job.Run()
			assert.Equal(t, c.want, job.Rows(out), name)
		}
	}
}

func TestASourceDoesNotSeeTheRowsOfItsOwnStep(t *testing.T) {
	const rows = 50_000
	file := model.File{Path: "out.csv"}
	job := mt.New(t, mt.Source("N", strings.Repeat("12345 ", rows)), inStep(1, mt.Target("N"), "FIRST", file),
		laterSource("N", "out.csv"), inStep(2, mt.Target("N"), "SECOND", file))
	job.Run()
	assert.Equal(t, 1+2*rows, strings.Count(job.Files()["out.csv"], "\n"))
}

func TestALaterStepThatFailsLeavesTheEarlierOnesFiles(t *testing.T) {
	job := mt.New(t, mt.Source("N", "x"), inStep(1, mt.Target("N"), "MID", model.File{Path: "mid.csv"}),
		laterSource("N integer", "mid.csv"), inStep(2, mt.Target("N"), "END", model.File{Path: "out.csv"}))
	assert.ErrorContains(t, job.Failure(), `line 2 of mid.csv: "x" is not an integer`)
}

func TestTheDataCannotNameAHiddenFileOrOneOfTheJobs(t *testing.T) {
	for name, want := range map[string]string{
		".bashrc":           "it starts with a dot",
		"job.state.json":    "state file",
		"Other.STATE.json":  "state file",
		"other.rejects.csv": "rejects file",
		"job.json":          "the mapping itself",
		"in.csv":            "the file that SRC reads",
		"ref.csv":           "the file that REF reads",
	} {
		job := mt.New(t, mt.Reference("K", "a"), mt.Source("K", name),
			mt.Lookup("REF", mt.LookupOn(model.FirstMatch, "", "K")),
			mt.Target("R_K, FileName <- K"))
		assert.ErrorContains(t, job.Failure(), want, name)
		preview := job.Preview(0)["TGT"]
		assert.True(t, preview.Err != nil || preview.Fatal != nil, name)
	}
	assert.ErrorContains(t, mt.New(t, mt.Source("K", "a"), mt.Target("K").At("job.state.json")).Failure(), "state file")
}

func TestTheDataCannotReplaceALaterStepsInput(t *testing.T) {
	job := mt.New(t, mt.Source("K", "orders.csv"),
		inStep(1, mt.Target("K, FileName <- K"), "EACH", model.File{Path: "x.csv"}),
		laterSource("K", "orders.csv"), inStep(2, mt.Target("K"), "END", model.File{Path: "out.csv"}))
	assert.ErrorContains(t, job.Failure(), "it is the file that LATER reads")
}

func TestAPatternCannotMatchTheFileThatItsRowsGoTo(t *testing.T) {
	file := model.File{Path: "d/out.csv"}
	job := mt.New(t, mt.Source("K", "a"), inStep(1, mt.Target("K"), "HEAD", file),
		laterSource("K", "d/*.csv"), inStep(2, mt.Target("K"), "BODY", file))
	assert.ErrorContains(t, job.Failure(), "it is one of the files that LATER reads")
}

func TestALaterStepOfATrialSeesTheRowsThatWereAppendedTo(t *testing.T) {
	job := mt.New(t, mt.Source("K", "new"), inStep(1, mt.Target("K"), "DIM", model.File{Path: "dim.csv", Append: true}),
		laterSource("K", "dim.csv"), inStep(2, mt.Target("K"), "END", model.File{Path: "out.csv"}))
	job.Write("dim.csv", "K\nold\n")
	job.OutDir = job.File("trial")
	assert.Empty(t, job.Run().Warnings)
	assert.Equal(t, "old new", job.Rows("trial/out.csv"))
	assert.Equal(t, "old", job.Rows("dim.csv"))

	job.Targets = map[string]string{"DIM": job.File("other.csv")}
	assert.ErrorContains(t, job.Run().Warnings[0], "LATER: it does not see the rows of DIM")
}

func TestCheckWarnsOfAReferenceThatIsReadBeforeItIsLoaded(t *testing.T) {
	on := mt.LookupOn(model.FirstMatch, "", "K")
	job := mt.New(t, mt.Reference("K", "a"), mt.Source("K", "b"),
		mt.Lookup("REF", on).Named("FIRST"),
		inStep(1, mt.Target("K"), "DIM", model.File{Path: "ref.csv", Append: true}),
		mt.Lookup("REF", on).Named("SECOND").From("SRC"), inStep(2, mt.Target("R_K"), "FACT",
			model.File{Path: "out.csv"}))
	problems := runtime.Check(job.Mapping)
	require.Len(t, problems, 1)
	assert.ErrorContains(t, problems[0], `SECOND: "REF" is read once, before "DIM" writes`)
}

func TestAValueOfALaterStepCanBeExplained(t *testing.T) {
	job := mt.New(t, mt.Source("N", "1"), inStep(1, mt.Target("N"), "MID", model.File{Path: "mid.csv"}),
		mt.Source("N", "7").Named("LATER").At("mid.csv"), mt.Expression("O = N || '!'"),
		inStep(2, mt.Target("O"), "END", model.File{Path: "out.csv"}))
	tracing, err := runtime.Trace(t.Context(), job.Mapping, runtime.PreviewOptions{Options: job.Options})
	require.NoError(t, err)
	explanation, err := tracing.Explain(t.Context(), tracing.Nodes[job.NodeNamed("END").ID].Outputs[0].Spot(0, 0))
	require.NoError(t, err)
	assert.Equal(t, "N || '!'", explanation.Trail[1].Evaluations[0].Text)
}
