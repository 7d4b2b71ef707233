(
    name: "Lines",

    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                // Each is a place in the world, and the line's half width there.
                (name: "heads", kind: Vector4Array(value: [], max_len: 64)),
                // Each is a place in the world, and the line's opacity.
                (name: "tails", kind: Vector4Array(value: [], max_len: 64)),
                (name: "colour", kind: Vector3(value: (1.0, 1.0, 1.0))),
                (name: "taper", kind: Float(value: 0.0)),
            ]),
            binding: 0
        ),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 1),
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

                out float side;
                out float opacity;

                void main()
                {
                    int index = int(vertexPosition.z + 0.5);
                    vec4 head = properties.heads[index];
                    vec4 tail = properties.tails[index];
                    vec3 point = mix(head.xyz, tail.xyz, vertexPosition.x);
                    vec3 fromEye = point - fyrox_cameraData.position;
                    vec3 across = cross(tail.xyz - head.xyz, fromEye);
                    across /= max(length(across), 1e-9);
                    // It widens with distance, so that it stays over a pixel across.
                    float halfWidth = head.w > 0.0 ? head.w + 0.002 * length(fromEye) : 0.0;
                    side = vertexPosition.y;
                    opacity = tail.w * (1.0 - properties.taper * vertexPosition.x);
                    gl_Position = fyrox_cameraData.viewProjectionMatrix * vec4(point + across * side * halfWidth, 1.0);
                }
            "#,
            fragment_shader: r#"
                in float side;
                in float opacity;

                out vec4 FragColor;

                void main()
                {
                    float across = abs(side);
                    vec3 colour = mix(vec3(1.2), properties.colour, smoothstep(0.0, 0.5, across));
                    FragColor = vec4(colour, 1.0) * opacity * (1.0 - smoothstep(0.6, 1.0, across));
                }
            "#,
        )
    ],
)
