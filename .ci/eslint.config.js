import js from "@eslint/js";

export default [
  js.configs.recommended,
  // tsc knows the browser's names, and those that one inlined script takes from another.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["**/pages/web/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
];
