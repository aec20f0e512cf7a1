"""Times the site as `nightledger serve` runs it. docs/performance.md gives the method."""
