import type { Engine } from '../../../lib/engines/engine';
import { memoryNeeded, type Setup, setupsFor, TIMED_SHARE } from '../../../lib/engines/setup';
import { launch } from '../../../tests/support/chromium';
import { enginesOf } from '../../../tests/support/engines';
import { startHuggingFace } from '../../../tests/support/hugging-face';

/** Headless Chromium uses a real GPU only when told to, and on Linux hides half precision on NVIDIA cards. */
const GPU_SWITCHES = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-angle=vulkan',
  '--disable-vulkan-surface',
  '--ignore-gpu-blocklist',
  '--enable-dawn-features=vulkan_enable_f16_on_nvidia',
];

export async function launchBuilt(on: Setup['on']) {
  const browser = await launch({ args: on === 'gpu' && process.platform === 'linux' ? GPU_SWITCHES : [] });
  const { picker, host, download } = enginesOf(await browser.open('manifest.json'));
  const { device } = await picker.view();

  /** A GGUF as the built extension's host runs it on this device, loaded and warm. */
  async function load(path: string): Promise<Engine & Required<Pick<Engine, 'speed'>>> {
    const hub = await startHuggingFace({ 'bench/model/model.gguf': path });
    const id = hub.idOf('bench/model/model.gguf');
    await download(id).finally(hub.close);
    const setup = setupsFor(id, memoryNeeded(0), device).find((other) => other.on === on);
    if (!setup) throw new Error(`The extension cannot run ${path} on the ${on}.`);
    const { contextTokens, speed } = await host.examine(setup, TIMED_SHARE[on]);
    return {
      address: id,
      model: path,
      contextTokens,
      parallel: setup.slots,
      metered: false,
      speed,
      complete: (request) => host.complete(setup, request, crypto.randomUUID()),
    };
  }
  return { context: browser.context, close: browser.close, device, load };
}
