/** The source imports `./x.js` and means `./x.ts`. */
module.exports = (path, options) => {
  const isOurs = path.startsWith('.') && !options.basedir.includes('node_modules');
  return options.defaultResolver(isOurs ? path.replace(/\.js$/, '.ts') : path, options);
};
