// An unlit sprite on the far plane, so that it shows only where nothing else was drawn.
(
    name: "SkyCard",
    resources: [
        (name: "diffuseTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],
    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(LessOrEqual),
                blend: Some(BlendParameters(
                    func: BlendFunc(
                        sfactor: SrcAlpha,
                        dfactor: OneMinusSrcAlpha,
                        alpha_sfactor: One,
                        alpha_dfactor: OneMinusSrcAlpha,
                    ),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 clipXyw;
                layout(location = 1) in vec3 vertexUvOpacity;
                layout(location = 2) in vec4 vertexColour;

                out vec3 uvOpacity;
                flat out vec4 colour;

                void main() {
                    uvOpacity = vertexUvOpacity;
                    colour = vertexColour;
                    gl_Position = clipXyw.xyzz;
                }
            "#,
            fragment_shader: r#"
                in vec3 uvOpacity;
                flat in vec4 colour;

                out vec4 FragColor;

                void main() {
                    vec4 texel = texture(diffuseTexture, uvOpacity.xy);
                    // Close to the sRGB curve, and far cheaper than pow without a graphics card.
                    vec3 light = texel.rgb * texel.rgb * (0.74 + 0.26 * texel.rgb);
                    FragColor = colour * vec4(light, texel.a * clamp(uvOpacity.z, 0.0, 1.0));
                }
            "#,
        ),
    ],
)
