// Loaded with `node --import`. From the moment that the file DISK_FULL_FLAG exists, a write to a file stores
// half of its bytes and then fails, as on a full disk.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { write } = fs;

fs.write = (fd, data, ...rest) => {
  if (!fs.existsSync(process.env.DISK_FULL_FLAG) || !fs.fstatSync(fd).isFile())
    return write(fd, data, ...rest);
  const bytes = Buffer.from(data);
  fs.writeSync(fd, bytes.subarray(0, bytes.length / 2));
  rest.at(-1)(Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' }));
};
syncBuiltinESMExports();
