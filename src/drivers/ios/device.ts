// One simulator, through mobile-mcp's tools.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../core/errors.js';
import type { Point, Size } from '../../core/geometry.js';
import { quote } from '../../core/text.js';
import { decodeImage, encodePng } from '../../io/image.js';
import { readBytes } from '../../io/read.js';
import { type NativeElement, readElements } from './elements.js';
import type { MobileMcp } from './mobile-mcp.js';
import { readReply } from './replies.js';
import { UnhealthyError } from './unhealthy.js';

const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const MAX_SCREENSHOT_BYTES = 64 * 2 ** 20;

const devicesSchema = z.object({
  devices: z.array(z.object({ id: z.string(), name: z.string(), platform: z.string(), type: z.string() })),
});

export interface Picture extends Size {
  png: Uint8Array;
}

export interface Device {
  install(path: string): Promise<unknown>;
  launch(bundleId: string): Promise<unknown>;
  /** In points, although the server says pixels. */
  size(): Promise<Size>;
  elements(seconds?: number): Promise<NativeElement[]>;
  tap(point: Point): Promise<unknown>;
  screenshot(): Promise<Picture>;
}

async function readPicture(path: string): Promise<Picture> {
  try {
    const bytes = await readBytes(path, MAX_SCREENSHOT_BYTES);
    const raster = await decodeImage(bytes, 'the screenshot');
    const isPng = PNG_SIGNATURE.equals(bytes.subarray(0, PNG_SIGNATURE.length));
    return { png: isPng ? bytes : await encodePng(raster), width: raster.width, height: raster.height };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UnhealthyError('mobile_save_screenshot saved no readable picture', { cause: error });
  }
}

export async function findDevice(mcp: MobileMcp, wanted: string): Promise<Device> {
  const list = 'mobile_list_available_devices';
  // A real phone may have the same name, and nothing is to be installed on it.
  const device = readReply(await mcp.call(list, {}), devicesSchema, list).devices.find(
    ({ id, name, platform, type }) =>
      platform === 'ios' &&
      type === 'simulator' &&
      (name === wanted || id.toLowerCase() === wanted.toLowerCase()),
  )?.id;
  if (!device) throw new UnhealthyError(`mobile-mcp does not list the simulator ${quote(wanted)}`);

  return {
    install: (path) => mcp.call('mobile_install_app', { device, path }),
    launch: (packageName) => mcp.call('mobile_launch_app', { device, packageName }),
    tap: ({ x, y }) =>
      mcp.call('mobile_click_on_screen_at_coordinates', { device, x: Math.round(x), y: Math.round(y) }),
    elements: async (seconds) =>
      readElements(await mcp.call('mobile_list_elements_on_screen', { device }, seconds)),
    async size() {
      const reply = await mcp.call('mobile_get_screen_size', { device });
      const [width, height] =
        reply
          .match(/([\d.]+)x([\d.]+)/)
          ?.slice(1)
          .map(Number) ?? [];
      if (width && height) return { width, height };
      throw new UnhealthyError(`mobile_get_screen_size gave no size: ${quote(reply)}`);
    },
    // mobile_take_screenshot would answer with a scaled-down JPEG.
    async screenshot() {
      const dir = await mkdtemp(join(tmpdir(), 'uxray-ios-'));
      try {
        const saveTo = join(dir, 'screen.png');
        await mcp.call('mobile_save_screenshot', { device, saveTo });
        return await readPicture(saveTo);
      } finally {
        await rm(dir, { recursive: true, force: true });
      }
    },
  };
}
