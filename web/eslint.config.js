import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import ts from "typescript-eslint";

export default [
  { ignores: ["generated"] },
  js.configs.recommended,
  ...ts.configs.strict,
  {
    files: ["src/**"],
    plugins: { "react-hooks": hooks },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "react-hooks/exhaustive-deps": "error",
      "react-hooks/rules-of-hooks": "error",
      "no-restricted-syntax": [
        "error",
        { selector: "[name='dangerouslySetInnerHTML'], [name='innerHTML']", message: "Users' text stays text." },
      ],
    },
  },
  { files: ["tests/**"], rules: { "no-undef": "off" } },
];
