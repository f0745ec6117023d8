export default { name: 'dynamic-echo', mode: 'dynamic', run: (input) => input };
