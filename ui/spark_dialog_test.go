//go:build !windows

package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/ui/form"
)

func TestTheDialogForSparkShowsTheStagesAndWhatKeepsARunFromStarting(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("SPARK_HOME", "")
	u := newMappingUser(t)
	u.source("A\nx\n")
	u.press("Target")
	u.saveAs("m.json")
	u.menu("Run on Spark…")
	assert.True(t, slices.ContainsFunc(visible[*widget.RichText](u), func(text *widget.RichText) bool {
		return strings.Contains(text.String(), "Stage 1, in 1 partition")
	}))

	u.press("Run on Spark")
	assert.Contains(t, u.words(), "Type the cluster's master")
	u.fill("Master", "yarn\n")
	assert.Contains(t, u.words(), "is not on the PATH")
	u.fill("spark-submit options", "--conf 'a\n")
	assert.Contains(t, u.words(), "The options cannot be read")

	require.NoError(t, os.WriteFile(filepath.Join(os.Getenv("PATH"), "spark-submit"), []byte("#!/bin/sh\n"), 0o700))
	u.fill("spark-submit options", "--conf my.secret=1\n")
	assert.Contains(t, u.words(), "for Spark to run", "the run has started, and a test is no program for it")
	u.menu("Run on Spark…")
	assert.Equal(t, "yarn", find[*form.Entry](u, "Master").Text)
	assert.Empty(t, find[*form.Entry](u, "spark-submit options").Text)
	u.press("Cancel")

	u.press("Run")
	assert.Contains(t, u.words(), "Wrote 1 row", "an ordinary run is on this computer again")
}
