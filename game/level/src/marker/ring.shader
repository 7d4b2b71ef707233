(
    name: "GroundMarker",

    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "opacity", kind: Float(value: 1.0)),
                (name: "isGravity", kind: Float(value: 0.0)),
            ]),
            binding: 0
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 2),
    ],

    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],

    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: false),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(Less),
                blend: Some(BlendParameters(
                    func: BlendFunc(
                        sfactor: One,
                        dfactor: OneMinusSrcAlpha,
                        alpha_sfactor: Zero,
                        alpha_dfactor: One,
                    ),
                    equation: BlendEquation(rgb: Add, alpha: Add)
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;

                out vec2 fromCentre;

                void main()
                {
                    fromCentre = 2.0 * vertexPosition.xy;
                    vec3 world = (fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0)).xyz;
                    // Sliding toward the eye changes only the depth, so uneven ground cannot bury it.
                    world = mix(world, fyrox_cameraData.position, 0.15);
                    gl_Position = fyrox_cameraData.viewProjectionMatrix * vec4(world, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec2 fromCentre;

                out vec4 FragColor;

                void main()
                {
                    // A pale ring on a soft shadow shows on dark and bright ground alike.
                    float r = length(fromCentre);
                    float shadow = 0.55 * (1.0 - smoothstep(0.55, 1.0, r));
                    float ring = 0.7 * (1.0 - smoothstep(0.0, 0.06 + fwidth(r), abs(r - 0.62)));
                    FragColor = properties.opacity * vec4(vec3(1.0, 0.93, 0.78) * ring, max(shadow, ring));
                    if (properties.isGravity > 0.5) {
                        // Violet darts, as on all that has its own gravity.
                        float side = abs(fract(atan(fromCentre.y, fromCentre.x) * 8.0 / PI / 2.0) - 0.5);
                        float dart = step(r, 0.95) * step(0.68 + 0.9 * side, r);
                        FragColor = properties.opacity * 0.85 * dart * vec4(0.75, 0.3, 1.2, 1.0);
                    }
                }
            "#,
        )
    ],
)
