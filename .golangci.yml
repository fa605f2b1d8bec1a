version: "2"

run:
  allow-serial-runners: true

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - lll
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - testifylint
    - unconvert
    - unparam
    - usetesting
  settings:
    depguard:
      # docs/architecture.md shows these rules. Go itself keeps ui and cli out of runtime/internal.
      rules:
        fyne:
          files:
            - "$all"
            - "!${config-path}/ui/**"
            - "!${config-path}/canvas/**"
          deny:
            - { pkg: fyne.io, desc: "only ui and canvas import Fyne" }
        canvas:
          files:
            - "${config-path}/canvas/**"
          list-mode: lax
          allow:
            - mapwright/canvas
          deny:
            - { pkg: mapwright, desc: "canvas knows nothing of mappings" }
        model:
          files:
            - "${config-path}/model/**"
          list-mode: lax
          allow:
            - mapwright/model
          deny:
            - { pkg: mapwright, desc: "model is below all other packages" }
        importers:
          files:
            - "${config-path}/model/**"
            - "!${config-path}/model/powercenter/**"
          deny:
            - { pkg: mapwright/model/powercenter, desc: "only runtime.Import knows the importers" }
        datastage:
          files:
            - "${config-path}/model/**"
            - "!${config-path}/model/datastage/**"
          deny:
            - { pkg: mapwright/model/datastage, desc: "only runtime.Import knows the importers" }
        runtime:
          files:
            - "${config-path}/runtime/**"
          deny:
            - { pkg: mapwright/cli, desc: "the runtime is below the commands and the designer" }
            - { pkg: mapwright/ui, desc: "the runtime is below the commands and the designer" }
            - { pkg: mapwright/canvas, desc: "the runtime is below the commands and the designer" }
        panels:
          files:
            - "${config-path}/ui/*/**"
            - "!${config-path}/ui/framerate/**"
            - "!$test"
          deny:
            - { pkg: mapwright/ui$, desc: "only package ui joins the panels" }
            - { pkg: mapwright/ui/diagram, desc: "only package ui joins the panels" }
            - { pkg: mapwright/ui/inspector, desc: "only package ui joins the panels" }
            - { pkg: mapwright/ui/datapane, desc: "only package ui joins the panels" }
            - { pkg: mapwright/ui/debugger, desc: "only package ui joins the panels" }
            - { pkg: mapwright/ui/formulapage, desc: "only package ui joins the panels" }
            - { pkg: mapwright/ui/testpage, desc: "only package ui joins the panels" }
            - { pkg: mapwright/ui/comparepage, desc: "only package ui joins the panels" }
            - { pkg: mapwright/ui/navigator, desc: "only package ui joins the panels" }
            - { pkg: mapwright/ui/workflow, desc: "only package ui joins the panels" }
        workflow:
          files:
            - "${config-path}/runtime/**"
            - "!${config-path}/runtime/workflow/**"
            - "!${config-path}/runtime/compare/**"
            - "!${config-path}/runtime/datastagetest/**"
          deny:
            - { pkg: mapwright/runtime/workflow, desc: "only compare is above workflow" }
        preview:
          files:
            - "${config-path}/runtime/preview/**"
            - "!$test"
          deny:
            - { pkg: mapwright/runtime$, desc: "a preview writes nothing, and is below package runtime" }
            - { pkg: mapwright/runtime/catalog, desc: "a preview writes nothing, and is below package runtime" }
        job:
          files:
            - "${config-path}/runtime/internal/job/**"
            - "${config-path}/runtime/internal/storage/**"
            - "!$test"
          deny:
            - { pkg: mapwright/runtime$, desc: "job and storage are beside the engine, and below the preview" }
            - { pkg: mapwright/runtime/catalog, desc: "job and storage are beside the engine, and below the preview" }
            - { pkg: mapwright/runtime/preview, desc: "job and storage are beside the engine, and below the preview" }
            - { pkg: mapwright/runtime/internal/engine, desc: "job and storage are beside the engine, and below the preview" }
        engine:
          files:
            - "${config-path}/runtime/internal/engine/**"
            - "${config-path}/runtime/internal/plan/**"
            - "${config-path}/runtime/internal/transform/**"
            - "!$test"
          list-mode: lax
          allow:
            - mapwright/runtime/internal/plan
            - mapwright/runtime/internal/transform
            - mapwright/runtime/internal/ahead
            - mapwright/runtime/internal/connect$
            - mapwright/runtime/internal/expr
            - mapwright/runtime/internal/prefetch
            - mapwright/runtime/internal/rangeindex
            - mapwright/runtime/internal/rowstore
            - mapwright/runtime/internal/savedgroups
            - mapwright/runtime/internal/sqlrun/nodesql
            - mapwright/runtime/internal/value
          deny:
            - { pkg: mapwright/runtime, desc: "this layer gets files and databases through transform.Env" }
        database:
          files:
            - "${config-path}/runtime/internal/database/**"
            - "!${config-path}/runtime/internal/database/local/**"
            - "!${config-path}/runtime/internal/database/generic/generictest/**"
            - "!$test"
          list-mode: lax
          allow:
            - mapwright/runtime/internal/ahead
            - mapwright/runtime/internal/commit
            - mapwright/runtime/internal/connect$
            - mapwright/runtime/internal/database
            - mapwright/runtime/internal/userconfig
            - mapwright/runtime/internal/value
          deny:
            - { pkg: mapwright/runtime, desc: "database is below job" }
        local:
          files:
            - "${config-path}/runtime/internal/database/local/**"
            - "!$test"
          list-mode: lax
          allow:
            - mapwright/runtime/internal/commit
            - mapwright/runtime/internal/connect
            - mapwright/runtime/internal/database
            - mapwright/runtime/internal/sqlrun
            - mapwright/runtime/internal/value
          deny:
            - { pkg: mapwright/runtime, desc: "local tables are below job" }
        connect:
          files:
            - "${config-path}/runtime/internal/connect/**"
            - "!$test"
          list-mode: lax
          allow:
            - mapwright/runtime/internal/ahead
            - mapwright/runtime/internal/bytescan
            - mapwright/runtime/internal/connect
            - mapwright/runtime/internal/value
          deny:
            - { pkg: mapwright/runtime, desc: "connect is below transform" }
        expr:
          files:
            - "${config-path}/runtime/internal/expr/**"
            - "!$test"
          list-mode: lax
          allow:
            - mapwright/runtime/internal/expr
            - mapwright/runtime/internal/value
          deny:
            - { pkg: mapwright/runtime, desc: "expr is below transform" }
        base:
          files:
            - "${config-path}/runtime/internal/ahead/**"
            - "${config-path}/runtime/internal/bytescan/**"
            - "${config-path}/runtime/internal/commit/**"
            - "${config-path}/runtime/internal/paramfile/**"
            - "${config-path}/runtime/internal/rangeindex/**"
            - "${config-path}/runtime/internal/rowdiff/**"
            - "${config-path}/runtime/internal/rowstore/**"
            - "${config-path}/runtime/internal/value/**"
            - "!$test"
          list-mode: lax
          allow:
            - mapwright/runtime/internal/ahead
            - mapwright/runtime/internal/prefetch
            - mapwright/runtime/internal/rowstore
            - mapwright/runtime/internal/value
          deny:
            - { pkg: mapwright/runtime, desc: "these packages are the lowest of the runtime" }
        sqlrun:
          files:
            - "${config-path}/runtime/internal/sqlrun/**"
            - "!$test"
          list-mode: lax
          allow:
            - mapwright/runtime/internal/sqlrun
            - mapwright/runtime/internal/expr/pattern
            - mapwright/runtime/internal/value
          deny:
            - { pkg: mapwright/runtime, desc: "sqlrun is below database, and knows no files" }
        codecs:
          files:
            - "$all"
            - "!$test"
            - "!${config-path}/runtime/internal/connect/formats/**"
            - "!${config-path}/runtime/catalog/pasted.go" # Text from the clipboard is always delimited.
          list-mode: lax
          allow:
            - mapwright/runtime/internal/connect/formats
            - mapwright/runtime/internal/connect/guess
            - mapwright/runtime/internal/connect/locate
            - mapwright/runtime/internal/connect/nested
            - mapwright/runtime/internal/connect/parquet/parquetfile
            - mapwright/runtime/internal/connect/textfile
          deny:
            - { pkg: mapwright/runtime/internal/connect/, desc: "only package formats imports a codec" }
        drivers:
          files:
            - "$all"
            - "!$test"
            - "!${config-path}/runtime/internal/database/drivers/**"
          list-mode: lax
          allow:
            - mapwright/runtime/internal/database/conformance
            - mapwright/runtime/internal/database/connections
            - mapwright/runtime/internal/database/generic
            - mapwright/runtime/internal/database/local
            - mapwright/runtime/internal/database/drivers
          deny:
            - { pkg: mapwright/runtime/internal/database/, desc: "only package drivers imports a driver" }
        xlsx:
          files:
            - "$all"
            - "!$test"
            - "!${config-path}/runtime/internal/connect/xlsx/**"
          deny:
            - { pkg: github.com/xuri/excelize, desc: "only package xlsx uses this library" }
        parquet:
          files:
            - "$all"
            - "!$test"
            - "!${config-path}/runtime/internal/connect/parquet/**"
          deny:
            - { pkg: github.com/parquet-go, desc: "only package parquet uses this library" }
        postgres:
          files:
            - "$all"
            - "!$test"
            - "!${config-path}/runtime/internal/database/postgres/**"
            - "!${config-path}/runtime/mappingtest/**"
          deny:
            - { pkg: github.com/jackc/pgx, desc: "only package postgres uses this library" }
        mysql:
          files:
            - "$all"
            - "!$test"
            - "!${config-path}/runtime/internal/database/mysql/**"
            - "!${config-path}/runtime/mappingtest/**"
          deny:
            - { pkg: github.com/go-sql-driver/mysql, desc: "only package mysql uses this library" }
        sqlserver:
          files:
            - "$all"
            - "!$test"
            - "!${config-path}/runtime/internal/database/sqlserver/**"
          deny:
            - { pkg: github.com/microsoft/go-mssqldb, desc: "only package sqlserver uses this library" }
        oracle:
          files:
            - "$all"
            - "!$test"
            - "!${config-path}/runtime/internal/database/oracle/**"
          deny:
            - { pkg: github.com/sijms/go-ora, desc: "only package oracle uses this library" }
        sqlite:
          files:
            - "$all"
            - "!$test"
            - "!${config-path}/runtime/internal/database/sqlite/**"
            - "!${config-path}/runtime/internal/sqlrun/*.go"
          deny:
            - { pkg: modernc.org/sqlite, desc: "only packages sqlite and sqlrun use this library" }
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    lll:
      line-length: 120
      tab-width: 4
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: blank-imports
        - name: context-as-argument
        - name: context-keys-type
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: exported
        - name: increment-decrement
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: time-naming
        - name: unexported-return
        - name: unreachable-code
        - name: var-declaration
        - name: var-naming
    testifylint:
      enable-all: true
      # Tests compare exact results, and choose for themselves whether a failure ends them.
      disable: [float-compare, require-error]
  exclusions:
    rules:
      # The example has the Go names that programs may rely on, so it is kept exactly as it was released.
      - { path: runtime/example_test.go, linters: [lll] }

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
