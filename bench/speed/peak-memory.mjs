// Loaded with `node --import`. Prints the most memory that the process has held.
process.on('exit', () => process.stderr.write(`\npeak kB ${process.resourceUsage().maxRSS}\n`));
