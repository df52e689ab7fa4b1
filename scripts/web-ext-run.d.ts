declare module 'web-ext-run' {
  const runner: { cmd: { run(options: object, settings: { shouldExitProgram: boolean }): Promise<unknown> } };
  export default runner;
}
