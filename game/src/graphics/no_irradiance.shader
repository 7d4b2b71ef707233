// Draws nothing, in place of the pass that blurs a skybox into the light that it gives.
(
    name: "NoIrradiance",

    resources: [],

    passes: [
        (
            name: "Primary",
            vertex_shader: r#"
                void main() {
                    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
                }
            "#,
            fragment_shader: r#"
                out vec4 FragColor;

                void main() {
                    FragColor = vec4(0.0);
                }
            "#,
        ),
    ],
)
