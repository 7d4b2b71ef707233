// See-through light, for beams, haloes and ghosts made by `build::facets`. A paint's glow is its opacity.
(
    name: "Light",

    resources: [
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 0),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 1),
    ],

    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],

    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: Some(Back),
                color_write: ColorMask(red: true, green: true, blue: true, alpha: false),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(Less),
                blend: Some(BlendParameters(
                    func: BlendFunc(sfactor: One, dfactor: OneMinusSrcAlpha, alpha_sfactor: Zero, alpha_dfactor: One),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;
                layout(location = 7) in vec4 colourAndGlow;

                out vec4 light;
                out vec3 fromEye;

                void main() {
                    light = vec4(pow(colourAndGlow.rgb, vec3(2.2)), colourAndGlow.a);
                    fromEye = (fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0)).xyz - fyrox_cameraData.position;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec4 light;
                in vec3 fromEye;

                out vec4 FragColor;

                void main() {
                    // It thins out close by, so that walking through it does not flash.
                    float opacity = light.a * smoothstep(0.5, 2.5, length(fromEye));
                    // It hides some of what is behind, or it would be lost against a bright sky.
                    FragColor = vec4(1.2 * light.rgb * opacity, 0.8 * opacity);
                }
            "#,
        ),
    ],
)
