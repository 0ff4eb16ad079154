// Starts a real mobile-mcp, with telemetry off, and holds its tool list to the calls that uxray makes.
// No tool is called. Usage: node scripts/check-mobile-mcp.mjs PROGRAM [ARGUMENT…]
import { openMobileMcp } from '../dist/drivers/ios/mobile-mcp.js';

try {
  const server = await openMobileMcp(process.argv.slice(2), { cwd: process.cwd(), env: process.env });
  await server.close();
  console.log('The server has every tool and argument that uxray uses, and requires no other argument.');
} catch (error) {
  console.error([error.message, error.reason].filter(Boolean).join('\n'));
  process.exitCode = 1;
}
